"""Mail is stored by the request and sent by a chore, so that no page waits for a mail server."""

import datetime as dt
import logging
from collections.abc import Sequence
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from accounts.models import Mail
from core.database import release_connection

logger = logging.getLogger(__name__)

TRIED_FOR = dt.timedelta(hours=1)
KEPT_FOR = dt.timedelta(days=1)  # so that the email page can say that it failed
BETWEEN_TRIES = dt.timedelta(minutes=1)  # and the time that a process has for one


class OutboxBackend(BaseEmailBackend):
    """Keeps a subject and a plain text, which is all that the site's mail has."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            for to in message.recipients():
                same = {"to": to.lower(), "subject": str(message.subject)}
                # Asking again during an outage must not bring a heap of mail after it.
                Mail.objects.filter(has_failed=True, **same).delete()
                Mail.objects.create(body=str(message.body), **same)
        return len(email_messages)


def failed_mail_to(address: str) -> Mail | None:
    return Mail.objects.filter(to=address.lower(), has_failed=True).last()


def is_delayed() -> bool:
    """Of the whole site, so that it says nothing of any one address."""
    return Mail.objects.filter(has_failed=True, due_at__isnull=False).exists()


def send_due() -> None:
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    while mail := due.first():
        unclaimed = Mail.objects.filter(pk=mail.pk, tries=mail.tries)
        if unclaimed.update(tries=mail.tries + 1, due_at=timezone.now() + BETWEEN_TRIES):
            _send(mail)


def forget_old() -> None:
    Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _send(mail: Mail) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    release_connection()
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.to], connection=smtp.EmailBackend()).send()
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent; check EMAIL_URL: %s", error)
        if _is_final(error) or timezone.now() - mail.created_at >= TRIED_FOR:
            row.update(has_failed=True, due_at=None, body="")
        else:
            row.update(has_failed=True)
    else:
        row.delete()


def _is_final(error: Exception) -> bool:
    """The address itself is at fault, so trying again would not help."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)
