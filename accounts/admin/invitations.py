import datetime as dt
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.models import Invitation
from core.links import absolute_url, qr_code


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_expires_at(self) -> dt.datetime:
        expires_at: dt.datetime = self.cleaned_data["expires_at"]
        if "expires_at" in self.changed_data and expires_at <= timezone.now():
            raise forms.ValidationError("That time has passed.")
        return expires_at


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "state", "times_used", "uses", "expires_at"]
    search_fields = ["note"]
    form = InvitationForm
    readonly_fields = ["times_used"]
    actions = ["withdraw"]

    def has_view_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        """Gives only their own to those who may merely add one. They need its link."""
        invitations: QuerySet[Invitation] = super().get_queryset(request)
        if super().has_view_permission(request):
            return invitations
        added = LogEntry.objects.filter(
            user=request.user.pk,
            content_type=ContentType.objects.get_for_model(Invitation),
            action_flag=ADDITION,
        )
        return invitations.filter(pk__in=list(added.values_list("object_id", flat=True)))

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> Any:
        return ["note", "uses", "expires_at", *(["times_used", "is_withdrawn"] if obj else [])]

    def state(self, invitation: Invitation) -> str:
        return str(invitation.refusal or "It can be used.")

    @admin.action(description="Withdraw the chosen invitations", permissions=["change"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        for invitation in chosen:
            self.log_change(request, invitation, "Withdrawn.")
        count = chosen.update(is_withdrawn=True)
        self.message_user(request, f"Withdrawn: {count}.")

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        """Saves only what changed, or it could undo the count of a sign-up at the same moment."""
        obj.save(update_fields=form.changed_data if change else None)

    def response_post_save_add(self, request: HttpRequest, obj: Invitation) -> Any:
        return redirect("admin:accounts_invitation_change", obj.pk)  # which shows its link

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if invitation := kwargs.get("obj"):
            link = absolute_url(request, invitation.path)
            context |= {"link": link, "qr_code": qr_code(link)}
        return super().render_change_form(request, context, *args, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        """Allows nobody. An invitation is withdrawn instead, so that its link can say so."""
        return False
