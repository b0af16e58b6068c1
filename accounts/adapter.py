from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from accounts import admission, outbox
from accounts.models import User
from core.links import absolute_url


def sends_mail() -> bool:
    return ".console." not in settings.EMAIL_BACKEND


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "email_taken": "Another account has confirmed that address.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not admission.obstacle(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """The password is hashed first, since that is too slow for a transaction."""
        super().save_user(request, user, form, commit=False)
        if commit:
            admission.admit(request, user)
        return user

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        url = super().get_email_confirmation_url(request, emailconfirmation)
        return absolute_url(request, urlsplit(url).path)

    def get_reset_password_from_key_url(self, key: str) -> str:
        url = super().get_reset_password_from_key_url(key)
        return absolute_url(self.request, urlsplit(url).path)

    def can_delete_email(self, email_address: Any) -> bool:
        return True

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Says what became of it. A mail that failed does not count against the wait."""
        email = emailconfirmation.email_address.email
        is_time = ratelimit.consume(request, action="confirmation_mail", key=email)
        if not (is_time or outbox.failed_mail_to(email)):
            messages.warning(
                request,
                f"No link was sent, since {email} had one less than 3 minutes ago. "
                "You can ask again from your account's email page.",
            )
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        posted = (
            f"A link to confirm {email} is being sent. If that fails, your email page will say."
        )
        logged = f"This site sends no mail, so the link to confirm {email} is in its log."
        messages.info(request, posted if sends_mail() else logged)
