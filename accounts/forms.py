"""The account's forms. Those of allauth are put in the site's own words."""

from typing import Any

from allauth.account.forms import LoginForm, SignupForm
from django import forms
from django.contrib.admin.models import LogEntry

from accounts.models import User


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "password1", "email"])
        help_texts = {
            "username": "Shown on the leaderboards.",
            "password1": "At least 8 characters, and not a common one.",
            "email": "Never shown. Without it, a forgotten password cannot be reset.",
        }
        for name, field in self.fields.items():
            field.help_text = help_texts.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"
        self.fields["login"].widget.attrs["autocomplete"] = "username"
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class PrivacyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["shows_casual_games", "may_be_watched"]


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> None:
        if self.user.is_staff or LogEntry.objects.filter(user=self.user).exists():
            raise forms.ValidationError(
                "The admin's log needs the accounts of staff, past or present. "
                "Ask for yours to be renamed and closed instead."
            )
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
