"""allauth's forms in the site's own words."""

from typing import Any

from allauth.account import forms


class SignUpForm(forms.SignupForm):  # type: ignore[misc]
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


class SignInForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"
        self.fields["login"].widget.attrs["autocomplete"] = "username"
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
