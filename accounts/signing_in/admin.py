"""The admin's list of passkeys and second steps, in place of allauth's own pages.

Those would show secrets, and let their holder connect a way in to anybody's account.
"""

import allauth.mfa.admin
import allauth.socialaccount.admin
import allauth.usersessions.admin  # noqa: F401  (these register the pages that are removed below)
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.http import HttpRequest

from accounts.access import rights
from core.admin import ReadOnlyAdmin, with_a_reason

admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken, UserSession])


def _remove(request: HttpRequest, authenticator: Authenticator, reason: str) -> None:
    rights.require_power_over(request, authenticator.user)
    Authenticator.objects.filter(pk=authenticator.pk).delete()  # it keeps its id, for the log


@admin.register(Authenticator)
class AuthenticatorAdmin(ReadOnlyAdmin):
    list_display = ["user", "type", "created_at", "last_used_at"]
    fields = ["user", "type", "created_at", "last_used_at"]
    search_fields = ["user__username"]
    actions = [with_a_reason("remove", "Remove the chosen ones", "Removed", _remove, "remove")]

    def has_remove_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("mfa.delete_authenticator")

    def has_view_permission(self, request: HttpRequest, obj: Authenticator | None = None) -> bool:
        return self.has_remove_permission(request) or super().has_view_permission(request, obj)
