from typing import Any

import allauth.account.admin  # noqa: F401  (registers the page that is replaced below)
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.http import HttpRequest

from accounts import addresses
from accounts.models import User
from accounts.refusals import AlreadyBanned, AlreadyConfirmed, LastSuperuser, NotBanned, OwnAccount
from core.admin import ReadOnlyAdmin, with_a_reason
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
    ]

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


@admin.register(LogEntry)
class StaffLogAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "user", "content_type", "object_repr", "get_change_message"]
    list_filter = ["action_time", "content_type"]
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr", "change_message"]
