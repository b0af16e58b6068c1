"""How the site changes allauth: who may sign up, and what is mailed to whom."""

import time
from typing import Any
from urllib.parse import urlsplit

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.mail import outbox
from accounts.models import User
from accounts.signing_in import invitations
from core.links import absolute_url

SIGNED_IN_AT = "signed_in_at"  # in the session


def sends_mail() -> bool:
    """Says whether the site has a mail server."""
    return ".dummy." not in settings.EMAIL_BACKEND


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": "That is too many wrong passwords. Try again in 5 minutes.",
        "username_taken": "That name is taken.",
        "email_taken": "Another account has confirmed that address.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not invitations.why_not_admitted(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Stores a new account. The password is hashed first: that is slow for a transaction."""
        super().save_user(request, user, form, commit=False)
        if commit:
            invitations.admit(request, user)
        return user

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        request.session[SIGNED_IN_AT] = time.time()
        response: HttpResponse = super().post_login(request, user, **kwargs)
        return response

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Spares someone who has only just signed in or up from giving their password again."""
        seconds_ago = time.time() - self.request.session.get(SIGNED_IN_AT, 0)
        is_recent = 0 <= seconds_ago < app_settings.REAUTHENTICATION_TIMEOUT
        return not is_recent and super().is_reauthentication_required(app=app, **kwargs)

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        """Writes to `email` or to the confirmed address. Any other may be a stranger's."""
        if not email and (confirmed := EmailAddress.objects.get_verified(user)):
            email = confirmed.email
        if email:
            context = {"username": user.username, **(context or {})}
            super().send_notification_mail(template_prefix, user, context, email)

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
        """Sends a confirmation link, one in 3 minutes, and tells the player what happened.

        A mail that failed does not count against the wait.
        """
        email = emailconfirmation.email_address.email
        if not sends_mail():
            messages.info(
                request,
                f"This site sends no mail, so {email} cannot be confirmed. "
                "If you forget your password, ask whoever runs the site.",
            )
            return
        is_time = ratelimit.consume(request, action="confirmation_mail", key=email)
        if not (is_time or outbox.failed_mail_to(email)):
            messages.warning(
                request,
                f"No link was sent, since {email} had one less than 3 minutes ago. "
                "You can ask again from your account's email page.",
            )
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        messages.info(
            request,
            f"A link to confirm {email} is being sent. If that fails, your email page will say.",
        )
