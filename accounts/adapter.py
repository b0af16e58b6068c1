import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from accounts.refusals import MailNotSent

logger = logging.getLogger(__name__)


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

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent; check EMAIL_URL: %s", error)
            raise MailNotSent from None

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Says what became of it. Email is optional, so a failure must not break signing up."""
        email = emailconfirmation.email_address.email
        if not ratelimit.consume(request, action="confirmation_mail", key=email):
            messages.warning(
                request,
                f"No link was sent, since {email} had one less than 3 minutes ago. "
                "You can ask again from your account's email page.",
            )
            return
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except MailNotSent as refusal:
            ratelimit.clear(request, action="confirmation_mail", key=email)
            messages.error(request, str(refusal))
        else:
            sent = f"A link was sent to {email}. Follow it to confirm the address."
            logged = f"This site sends no mail, so the link to confirm {email} is in its log."
            messages.info(request, sent if sends_mail() else logged)
