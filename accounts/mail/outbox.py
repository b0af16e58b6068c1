"""Mail is stored by the request and sent by a chore, so that no page waits for a mail server."""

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
                _queue(str(message.body), **same)
        return len(email_messages)


def try_the_server() -> None:
    """In the place of a mail, so that an outage does not show which addresses have accounts."""
    if isinstance(get_connection(), OutboxBackend):
        _queue("", to="", subject="")


def drop_mail_to(instance: EmailAddress, **kwargs: Any) -> None:
    """When an address is removed, or its account."""
    if not EmailAddress.objects.filter(email__iexact=instance.email).exists():
        Mail.objects.filter(to=instance.email.lower()).delete()


def failed_mail_to(address: str) -> Mail | None:
    return Mail.objects.filter(to=address.lower(), has_failed=True).last()


def server_failure() -> Mail | None:
    """Returns the latest mail that failed through the server's fault, unless one has gone since."""
    return Mail.objects.filter(is_servers_fault=True).order_by("created_at").last()


def send_due() -> None:
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    while mail := due.first():
        unclaimed = Mail.objects.filter(pk=mail.pk, tries=mail.tries)
        if unclaimed.update(tries=mail.tries + 1, due_at=timezone.now() + BETWEEN_TRIES):
            _send(mail)


def forget_old() -> None:
    Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _queue(body: str, **same: str) -> None:
    """Asking again during an outage must not bring a heap of mail after it."""
    now = timezone.now()
    failed = Mail.objects.filter(has_failed=True, **same)
    if not failed.update(body=body, created_at=now, due_at=now):
        Mail.objects.create(body=body, **same)


def _send(mail: Mail) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    release_connection()
    try:
        with smtp.EmailBackend() as server:
            if mail.to:
                EmailMessage(mail.subject, mail.body, to=[mail.to], connection=server).send()
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent; check EMAIL_URL: %s", error)
        is_about_this_mail = isinstance(error, SMTPRecipientsRefused | SMTPDataError)
        row.update(has_failed=True, is_servers_fault=not is_about_this_mail)
        if _is_final(error) or timezone.now() - mail.created_at >= TRIED_FOR:
            row.update(due_at=None, body="")
    else:
        row.delete()
        Mail.objects.filter(is_servers_fault=True, due_at=None).update(is_servers_fault=False)


def _is_final(error: Exception) -> bool:
    """Whether trying again cannot help. In SMTP, a code from 500 up is a permanent refusal."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return error.smtp_code >= 500
    if isinstance(error, SSLError):  # a bad certificate is a ValueError too, but may be renewed
        return False
    return isinstance(error, SMTPNotSupportedError | ValueError)
