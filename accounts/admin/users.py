import datetime as dt
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.access import rights
from accounts.mail import addresses
from accounts.models import User
from accounts.refusals import AlreadyBanned, LastSuperuser, NotBanned, OwnAccount, ResetOfBanned
from core.admin import with_a_reason
from core.links import qr_code
from core.refusals import Refusal

_RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]


def _ban(request: HttpRequest, user: User, reason: str) -> None:
    if user == request.user:
        raise OwnAccount
    rights.require_power_over(request, user)
    if not user.is_active:
        raise AlreadyBanned
    user.is_active = False
    user.save(update_fields=["is_active"])


def _lift_ban(request: HttpRequest, user: User, reason: str) -> None:
    rights.require_power_over(request, user)
    if user.is_active:
        raise NotBanned
    user.is_active = True
    user.save(update_fields=["is_active"])


def _make_reset_link(request: HttpRequest, user: User) -> str:
    """Returns the link that a mail would carry, for staff to hand over themselves."""
    rights.require_power_over(request, user)
    if not user.is_active:
        raise ResetOfBanned
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return str(get_adapter().get_reset_password_from_key_url(key))


class UserForm(UserChangeForm):  # type: ignore[type-arg]
    request: HttpRequest

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if "email" not in self.changed_data:
            return email
        owner = addresses.confirmed_by(email)
        if owner not in (None, self.instance):
            raise forms.ValidationError(f"{owner} has confirmed that address.")
        try:
            rights.require_power_over_claims(self.request, email)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return email.lower()

    def clean(self) -> dict[str, Any]:
        """Refuses a change that would leave the site with no superuser."""
        ranks = ["is_active", "is_staff", "is_superuser"]
        if any(self.cleaned_data.get(rank) is False for rank in ranks):
            superusers = User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
            if list(superusers[:2]) == [self.instance]:
                self.add_error(None, str(LastSuperuser()))
        super().clean()
        return self.cleaned_data

    class Meta(UserChangeForm.Meta):  # type: ignore[misc, name-defined]
        help_texts = {
            "email": "An address that you enter counts as confirmed, and replaces all the others.",
            "is_active": "A banned player is not active. The list has actions for bans.",
        }


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    """The players' pages. Rights, passwords and staff accounts are for superusers alone."""

    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff", "date_joined"]
    search_fields = ["username", "email"]
    form = UserForm
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_active", *_RIGHTS]}),
    ]
    actions = [
        with_a_reason("ban", "Ban the chosen players", "Banned", _ban, "ban"),
        with_a_reason(
            "unban", "Lift the ban on the chosen players", "Ban lifted", _lift_ban, "ban"
        ),
        "reset_link",
    ]

    @admin.action(description="Make a password reset link", permissions=["reset"])
    def reset_link(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse | None:
        """Shows a reset link for each player. Nothing stores it, so it is shown only here."""
        links = []
        for user in chosen:
            try:
                link = _make_reset_link(request, user)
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

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if rights.is_superuser(request):
            return super().get_fieldsets(request, obj)
        fields = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
        return [(None, {"fields": fields})]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["date_joined", "last_login"]
        if not rights.is_superuser(request):
            fixed += ["is_active", *_RIGHTS]
        elif obj == request.user:  # nobody bans themselves
            fixed.append("is_active")
        if not self.has_reset_permission(request):  # an address gets reset links
            fixed.append("email")
        return fixed

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        form.request = request  # Django makes a new class for each request
        return form

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not rights.is_superuser(request):
            raise PermissionDenied
        return super().user_change_password(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            addresses.replace(obj, obj.email)

    def view_on_site(self, user: User) -> str | None:
        """Returns the profile's address. A banned player has none."""
        return user.get_absolute_url() if user.is_active else None

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.ban_user")

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.reset_user")

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        has_an_action = self.has_ban_permission(request) or self.has_reset_permission(request)
        return has_an_action or super().has_view_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Allows only a superuser, since the form sets a password."""
        return rights.is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        is_in_reach = obj is None or rights.has_power_over(request, obj)
        return is_in_reach and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Allows nobody. A ban can be undone and keeps the evidence; players delete their own."""
        return False
