"""The account's forms. Those of allauth are put in the site's own words."""

from collections.abc import Mapping
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import (
    AddEmailForm,
    ChangePasswordForm,
    LoginForm,
    ReauthenticateForm,
    RequestLoginCodeForm,
    ResetPasswordForm,
    ResetPasswordKeyForm,
    SetPasswordForm,
    SignupForm,
)
from allauth.socialaccount.forms import SignupForm as SocialSignupForm
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.mail import addresses, outbox
from accounts.models import User
from accounts.notifications import reminders
from accounts.preferences import chosen_in
from accounts.signing_in import passkeys
from accounts.signing_in.new_names import present_name
from accounts.signing_in.ways import sends_mail

_PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common one.")

_NEW_PASSWORD_LABELS = {
    "oldpassword": gettext_lazy("Current password"),
    "password1": gettext_lazy("New password"),
    "password2": gettext_lazy("New password (again)"),
}


class _Plain(forms.Form):
    """A base for allauth's forms, which capitalise each word of a label and add placeholders."""

    labels: Mapping[str, Any] = {}
    help_texts = {"password1": _PASSWORD_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)


def _require_unclaimed(email: str) -> str:
    """Returns the address, unless an account has confirmed it."""
    if addresses.confirmed_by(email):
        raise get_adapter().validation_error("email_taken")
    return email


def _recipient_at(email: str) -> User | None:
    """Returns the player who gets an address's links and codes: only one who has confirmed it."""
    owner = addresses.confirmed_by(email)
    return owner if owner and owner.is_active else None


class _Unseen(forms.TextInput):
    """A text field that is rendered with the hidden ones."""

    is_hidden = True


class _NewAccount(_Plain):
    """A base for each of the forms that make an account."""

    # A guest's are in their browser, whose script puts them here.
    preferences = forms.CharField(required=False, widget=forms.HiddenInput)
    help_texts = {
        "username": gettext_lazy("Other players see it."),
        "password1": _PASSWORD_HELP,
        "email": gettext_lazy("Never shown. Once it is confirmed, it is a spare way to sign in."),
    }
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if honeypot := self.fields.get(settings.ACCOUNT_SIGNUP_FORM_HONEYPOT_FIELD):
            # allauth hides it by an inline style, which the content security policy forbids.
            honeypot.widget = _Unseen({"hidden": True, "autocomplete": "off"})
        if not sends_mail():
            self.fields["email"].help_text = _("Never shown. This site sends no mail.")

    def clean_email(self) -> str:
        return _require_unclaimed(super().clean_email())  # type: ignore[misc]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.chosen_preferences = chosen_in(self.cleaned_data["preferences"])
        user.save(update_fields=["chosen_preferences"])
        reminders.plan(user)


class SignUpForm(_NewAccount, SignupForm):  # type: ignore[misc]
    pass


class PasskeySignUpForm(SignUpForm):
    credential: dict[str, Any]  # the view sets it, once the passkey has been made

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, by_passkey=True, **kwargs)

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        user: User = super().save(request)
        passkeys.store(request, user, self.credential)
        return user


class ProviderSignUpForm(_NewAccount, SocialSignupForm):  # type: ignore[misc]
    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        return super().save(request)


class NewAddressForm(_Plain, AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        return _require_unclaimed(super().clean_email())


class ResetForm(_Plain, ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """Finds the account that has confirmed the address. Any other may be a stranger's."""
        if not sends_mail():
            raise forms.ValidationError(_("This site sends no mail."))
        email: str = super().clean_email()
        owner = _recipient_at(email)
        self.users = [owner] if owner else []
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        """Sends the link, or only tries the mail server, so that an outage gives nothing away."""
        if not self.users:
            outbox.try_the_server()
        return super().save(request, **kwargs)


class AskForCodeForm(_Plain, RequestLoginCodeForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """Finds who gets the code, or only tries the mail server, as `ResetForm` does."""
        email: str = super().clean_email()
        self._user = _recipient_at(email)
        if not self._user:
            outbox.try_the_server()
        return email.lower()


class SignInForm(_Plain, LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget.attrs["autocomplete"] = "username"

    def clean_login(self) -> str:
        return present_name(super().clean_login())


class PasswordAgainForm(_Plain, ReauthenticateForm):  # type: ignore[misc]
    pass


class NewPasswordForm(_Plain, ChangePasswordForm):  # type: ignore[misc]
    labels = _NEW_PASSWORD_LABELS


class FirstPasswordForm(_Plain, SetPasswordForm):  # type: ignore[misc]
    pass


class PasswordFromLinkForm(_Plain, ResetPasswordKeyForm):  # type: ignore[misc]
    labels = _NEW_PASSWORD_LABELS


class PrivacyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["shows_casual_games", "may_be_watched"]
