from django.contrib import admin
from django.http import HttpRequest

from accounts.access import rights
from accounts.models import Token
from core.admin import ReadOnlyAdmin, with_a_reason


def _revoke(request: HttpRequest, token: Token, reason: str) -> None:
    rights.require_power_over(request, token.user)
    Token.objects.filter(pk=token.pk).delete()  # `token` keeps its id, for the log


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = ["name", "user", "created_at", "last_used_at"]
    fields = ["name", "user", "created_at", "last_used_at"]
    search_fields = ["name", "user__username"]
    actions = [with_a_reason("revoke", "Revoke the chosen tokens", "Revoked", _revoke, "revoke")]

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.delete_token")

    def has_view_permission(self, request: HttpRequest, obj: Token | None = None) -> bool:
        return self.has_revoke_permission(request) or super().has_view_permission(request, obj)
