"""Notifications by mail, and the links that stop them.

They do not go through the outbox, where a morning's reminders would be ahead of a reset link.
"""

from collections.abc import Sequence
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from accounts.mail import outbox
from accounts.models import User
from accounts.notifications.messages import Message
from accounts.refusals import BadUnsubscribeLink
from accounts.signing_in.ways import sends_mail

_SALT = "accounts.unsubscribe"


class AddressRefused(Exception):
    """The server will never take mail for this address."""


def site_address() -> str | None:
    """Returns the origin for a mail's links, if it is known. A job has no request to ask."""
    return settings.FREECELL_URL or settings.FREECELL_LAN_URL


def is_possible() -> bool:
    return sends_mail() and bool(site_address())


def unsubscribe_path(user_id: int) -> str:
    return reverse("account_unsubscribe", args=[signing.Signer(salt=_SALT).sign(str(user_id))])


def owner_of(key: str) -> User | None:
    """Returns the player whom an unsubscribing link is for, or None if they have since left."""
    try:
        user_id = signing.Signer(salt=_SALT).unsign(key)
    except signing.BadSignature:
        raise BadUnsubscribeLink().leading_to(reverse("account_overview")) from None
    return User.objects.filter(pk=user_id).first()


def send(mails: Sequence[tuple[int, str, Message]]) -> list[Exception | None]:
    """Sends each player's message to their address, and returns the failure of each, or None."""
    failures: list[Exception | None] = []
    try:
        with smtp.EmailBackend() as server:
            for mail in mails:
                try:
                    server.send_messages([_email(*mail)])
                    failures.append(None)
                except SMTPRecipientsRefused as error:
                    failures.append(AddressRefused() if outbox.is_final(error) else error)
                except (SMTPDataError, ValueError) as error:
                    failures.append(error)
    except (OSError, ValueError) as error:  # the server's fault, so the rest would fail too
        failures += [error] * (len(mails) - len(failures))
    return failures


def _email(user_id: int, address: str, message: Message) -> EmailMessage:
    origin = site_address()
    unsubscribe_link = f"{origin}{unsubscribe_path(user_id)}"
    context = {"message": message, "origin": origin, "unsubscribe_link": unsubscribe_link}
    # A club's name is in some, and "=?" would start an encoded word.
    subject = " ".join(message.text.replace("=?", "= ?").split())
    with translation.override(message.language):
        body = render_to_string("account/email/notification_message.txt", context)
    return EmailMessage(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject,
        body,
        to=[address],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe_link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",  # RFC 8058
        },
    )
