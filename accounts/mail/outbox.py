"""The outbox: a request stores its mail and a job sends it, so no page waits for a mail server.

The text stays out of the job, since it holds a key and has to go with its address.
"""

import datetime as dt
import logging
from collections.abc import Sequence
from smtplib import (
    SMTPDataError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
)
from ssl import SSLError
from typing import Any

from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.utils import timezone

from accounts.models import Mail
from core import jobs
from core.database import release_connection

logger = logging.getLogger(__name__)

TRIED_FOR = dt.timedelta(hours=1)
KEPT_FOR = dt.timedelta(days=1)  # so that the email page can say that it failed
RETRY_SECONDS = 60


class OutboxBackend(BaseEmailBackend):
    """The backend that queues mail. It keeps a subject and a plain text, and nothing else."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            for to in message.recipients():
                _queue(to.lower(), str(message.subject), str(message.body))
        return len(email_messages)


def try_the_server() -> None:
    """Queues a test of the server, so that an outage does not show who has an account."""
    if isinstance(get_connection(), OutboxBackend):
        _queue(to="", subject="", body="A test of the mail server.")


def drop_mail_to(instance: EmailAddress, **kwargs: Any) -> None:
    """Deletes the mail to an address that was removed, unless another account has it too."""
    if not EmailAddress.objects.filter(email__iexact=instance.email).exists():
        Mail.objects.filter(to=instance.email.lower()).delete()


def failed_mail_to(address: str) -> Mail | None:
    """Returns the latest mail to an address that could not be sent."""
    return Mail.objects.filter(to=address.lower(), has_failed=True).last()


def server_failure() -> Mail | None:
    """Returns the latest mail that failed through the server's fault, unless one has gone since."""
    return Mail.objects.filter(is_servers_fault=True).order_by("created_at").last()


@jobs.task("accounts.send_mail", "Send mail")
def send_mail(mail_id: int) -> None:
    """Sends a mail and deletes it. One that fails is tried again, for an hour at most."""
    row = Mail.objects.filter(pk=mail_id)
    mail = row.first()
    if not mail or not mail.is_waiting:
        return
    release_connection()
    try:
        with smtp.EmailBackend() as server:
            if mail.to:
                EmailMessage(mail.subject, mail.body, to=[mail.to], connection=server).send()
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent; check EMAIL_URL: %s", error)
        is_about_this_mail = isinstance(error, SMTPRecipientsRefused | SMTPDataError)
        row.update(has_failed=True, is_servers_fault=not is_about_this_mail)
        if not is_final(error) and timezone.now() - mail.created_at < TRIED_FOR:
            raise jobs.TryAgain(RETRY_SECONDS) from error
        row.update(body="")
    else:
        row.delete()
        Mail.objects.filter(is_servers_fault=True, body="").update(is_servers_fault=False)


def forget_old() -> None:
    Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def _queue(to: str, subject: str, body: str) -> None:
    """Stores a mail and its job. It replaces one that failed, so an outage heaps none up."""
    failed = Mail.objects.filter(to=to, subject=subject, has_failed=True).select_for_update()
    mail = failed.last() or Mail(to=to, subject=subject)
    mail.body, mail.created_at = body, timezone.now()
    mail.save()
    send_mail.reschedule(mail_id=mail.pk)


def is_final(error: Exception) -> bool:
    """Returns whether trying again cannot help. In SMTP, a code from 500 up is final."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return error.smtp_code >= 500
    if isinstance(error, SSLError):  # a bad certificate is a ValueError too, but may be renewed
        return False
    return isinstance(error, SMTPNotSupportedError | ValueError)
