import datetime as dt
from typing import Any

import allauth.account.admin  # noqa: F401  (registers the page that is replaced below)
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from accounts import addresses, reset_links
from accounts.models import Invitation, Token, User
from accounts.refusals import AlreadyBanned, AlreadyConfirmed, LastSuperuser, NotBanned, OwnAccount
from core.admin import ReadOnlyAdmin, with_a_reason
from core.links import absolute_url
from core.qr_codes import qr_code
from core.refusals import Refusal


def _require_a_superuser_besides(user: User) -> None:
    superusers = User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
    if list(superusers.values_list("pk", flat=True)[:2]) == [user.pk]:
        raise LastSuperuser


def _ban(request: HttpRequest, user: User, reason: str) -> None:
    if user == request.user:
        raise OwnAccount
    if not user.is_active:
        raise AlreadyBanned
    _require_a_superuser_besides(user)
    user.is_active = False
    user.save(update_fields=["is_active"])


def _lift_ban(request: HttpRequest, user: User, reason: str) -> None:
    if user.is_active:
        raise NotBanned
    user.is_active = True
    user.save(update_fields=["is_active"])


class UserForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if "email" not in self.changed_data:
            return email
        if (owner := addresses.confirmed_by(email)) not in (None, self.instance):
            raise forms.ValidationError(f"{owner} has confirmed that address.")
        return email.lower()

    def clean(self) -> dict[str, Any]:
        if any(
            self.cleaned_data.get(it) is False for it in ("is_active", "is_staff", "is_superuser")
        ):
            try:
                _require_a_superuser_besides(self.instance)
            except Refusal as refusal:
                self.add_error(None, str(refusal))
        super().clean()
        return self.cleaned_data

    class Meta(UserChangeForm.Meta):  # type: ignore[misc, name-defined]
        help_texts = {
            "email": "An address that you enter counts as confirmed, and replaces all the others."
        }


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff", "date_joined"]
    search_fields = ["username", "email"]
    form = UserForm
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]
    actions = [
        with_a_reason("ban", "Ban the chosen players", "Banned", _ban, "change"),
        with_a_reason(
            "unban", "Lift the ban on the chosen players", "Ban lifted", _lift_ban, "change"
        ),
        "reset_link",
    ]

    @admin.action(description="Make a password reset link", permissions=["change"])
    def reset_link(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse | None:
        """Nothing stores the link, so this answer is the only place that shows it."""
        links = []
        for user in chosen:
            try:
                link = reset_links.make(request, user)
            except Refusal as refusal:
                self.message_user(request, f"“{user}”: {refusal}", messages.ERROR)
            else:
                self.log_change(request, user, "Made a password reset link.")
                links.append({"player": user, "link": link, "qr_code": qr_code(link)})
        if not links:
            return None
        days = dt.timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days
        context = {"title": "Password reset link", "links": links, "days": days}
        site_context = self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/reset_links.html", site_context | context)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Nobody bans themselves."""
        return ["date_joined", "last_login", *(["is_active"] if obj == request.user else [])]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            addresses.replace(obj, obj.email)

    def view_on_site(self, user: User) -> str | None:
        """A banned player has no page."""
        return user.get_absolute_url() if user.is_active else None

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """A ban can be undone, and keeps the evidence. Players delete their own accounts."""
        return False


def _confirm(request: HttpRequest, address: EmailAddress, reason: str) -> None:
    if addresses.confirmed_by(address.email):
        raise AlreadyConfirmed
    addresses.replace(address.user, address.email)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class AddressAdmin(ReadOnlyAdmin):
    """allauth's own would let a player end up with two addresses in force, and logs no action."""

    list_display = ["email", "user", "verified"]
    list_filter = ["verified"]
    list_select_related = ["user"]
    search_fields = ["email", "user__username"]
    actions = [
        with_a_reason(
            "make_verified", "Confirm the chosen addresses", "Confirmed", _confirm, "confirm"
        )
    ]

    def has_confirm_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("account.change_emailaddress")


def _revoke(request: HttpRequest, token: Token, reason: str) -> None:
    Token.objects.filter(pk=token.pk).delete()  # `token` keeps its id, for the log


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = ["name", "user", "created_at", "last_used_at"]
    fields = ["name", "user", "created_at", "last_used_at"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username"]
    actions = [with_a_reason("revoke", "Revoke the chosen tokens", "Revoked", _revoke, "revoke")]

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.delete_token")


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

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> Any:
        return ["note", "uses", "expires_at", *(["times_used", "is_withdrawn"] if obj else [])]

    def state(self, invitation: Invitation) -> str:
        return str(invitation.refusal or "It can be used.")

    @admin.action(description="Withdraw the chosen invitations", permissions=["change"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Invitation]) -> None:
        for invitation in chosen:
            self.log_change(request, invitation, "Withdrawn.")
        self.message_user(request, f"Withdrawn: {chosen.update(is_withdrawn=True)}.")

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        """Saving every field could undo the count of a sign-up at the same moment."""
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
        """It is withdrawn instead, so that its link can say so."""
        return False


@admin.register(LogEntry)
class StaffLogAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "user", "content_type", "subject", "what"]
    list_filter = ["action_time", "content_type"]
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr", "change_message"]

    @admin.display(ordering="object_repr")
    def subject(self, entry: LogEntry) -> str:
        return str(entry.object_repr)

    @admin.display(description="What was done")
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
