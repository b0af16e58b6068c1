"""The admin's pages for players, their addresses and tokens, invitations, words and staff."""

import datetime as dt
from typing import Any

import allauth.account.admin  # noqa: F401  (registers the page that is replaced below)
from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.admin import GroupAdmin as DjangoGroupAdmin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

import accounts.signing_in.admin  # noqa: F401
from accounts.access import rights
from accounts.mail import addresses
from accounts.models import Invitation, RefusedWord, Token, User
from accounts.refusals import (
    AlreadyBanned,
    AlreadyConfirmed,
    LastSuperuser,
    NotBanned,
    OwnAccount,
    ResetOfBanned,
)
from accounts.signing_in import new_names
from core.admin import ReadOnlyAdmin, with_a_reason
from core.links import absolute_url, qr_code
from core.refusals import Refusal

_RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]


def ban(request: HttpRequest, user: User, reason: str) -> None:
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


def take_name(request: HttpRequest, user: User, reason: str) -> None:
    rights.require_power_over(request, user)
    new_names.take_name_from(user)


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
    search_fields = ["username", "folded_name", "folded_name__exact", "email", "former_names__name"]
    form = UserForm
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_active", *_RIGHTS]}),
    ]
    actions = [
        with_a_reason("ban", "Ban the chosen players", "Banned", ban, "ban"),
        with_a_reason(
            "unban", "Lift the ban on the chosen players", "Ban lifted", _lift_ban, "ban"
        ),
        with_a_reason(
            "take_name",
            "Make the chosen players choose new names",
            "Name removed",
            take_name,
            "change",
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
        if "username" in form.changed_data:
            obj.must_choose_name = False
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


def _confirm(request: HttpRequest, address: EmailAddress, reason: str) -> None:
    """Confirms an address on the word of staff."""
    rights.require_power_over(request, address.user)
    rights.require_power_over_claims(request, address.email)
    if addresses.confirmed_by(address.email):
        raise AlreadyConfirmed
    addresses.replace(address.user, address.email)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class AddressAdmin(ReadOnlyAdmin):
    """The list of email addresses. allauth's own could leave two in force, and logs no action."""

    list_display = ["email", "user", "verified"]
    list_filter = ["verified"]
    search_fields = ["email", "user__username"]
    actions = [
        with_a_reason(
            "make_verified", "Confirm the chosen addresses", "Confirmed", _confirm, "confirm"
        )
    ]

    def has_confirm_permission(self, request: HttpRequest) -> bool:
        """Asks for the permission to reset too, since a confirmed address gets reset links."""
        return request.user.has_perms(["account.change_emailaddress", "accounts.reset_user"])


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


@admin.register(RefusedWord)
class RefusedWordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["word", "is_refused_inside"]
    search_fields = ["word"]


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(DjangoGroupAdmin):
    """The groups, which only a superuser edits. Anyone else could grant their own anything."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return rights.is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return rights.is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return rights.is_superuser(request)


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
