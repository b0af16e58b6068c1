from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from accounts import outbox


def sends_mail() -> bool:
    return ".console." not in settings.EMAIL_BACKEND


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "email_taken": "Another account has confirmed that address.",
    }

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
