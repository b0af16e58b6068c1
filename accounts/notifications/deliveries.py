"""The queue of messages on their way out.

Each push service has a task of its own, and so has mail. A task has its own thread, so a service
that hangs holds up only its own messages. A job sends one batch, and queues the next.
"""

import datetime as dt
import logging
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone

from accounts.models import Delivery, PushSubscription, Topic, User
from accounts.notifications import mail, messages, push
from accounts.notifications.messages import Message
from accounts.notifications.routes import MAIL, Route, routes_to
from core import jobs
from core.database import release_connection
from core.models import Job

logger = logging.getLogger(__name__)

KEPT_FOR = dt.timedelta(days=1)
PUSHES_AT_ONCE, MAILS_AT_ONCE = 50, 10
CLAIMED_FOR = dt.timedelta(minutes=5)  # far longer than a batch takes
FIRST_RETRY_AFTER = dt.timedelta(minutes=1)  # each later wait is twice the last

_TASK_PREFIX = "accounts.notify."

Parcel = tuple[Route, Message]


def add(deliveries: Sequence[Delivery]) -> None:
    """Queues them, in the caller's transaction."""
    if not deliveries:
        return
    with transaction.atomic():
        Delivery.objects.bulk_create(deliveries)
        for service in {delivery.service for delivery in deliveries}:
            task_for(service).enqueue()


def one_for_each(routes: Iterable[Route], **fields: object) -> list[Delivery]:
    """Returns the unsaved deliveries of one message."""
    return [
        Delivery(service=route.service, device_id=route.device_id, **fields) for route in routes
    ]


def register_tasks() -> None:
    for service in [*settings.FREECELL_PUSH_HOSTS, MAIL]:
        task_for(service)


def task_for(service: str) -> jobs.Task:
    name = f"{_TASK_PREFIX}{zlib.crc32(service.encode()):08x}"  # a host may be too long for a name
    if name not in jobs.tasks:
        label = "Mail notifications" if service == MAIL else f"Push through {service.lstrip('.')}"
        jobs.task(name, label)(partial(_send_batch, service))
    return jobs.tasks[name]


def forget_old() -> None:
    """Deletes old deliveries, and any old jobs for a service that the site no longer lists."""
    before = timezone.now() - KEPT_FOR
    Delivery.objects.filter(created_at__lt=before).delete()
    unlisted = Job.objects.filter(task__startswith=_TASK_PREFIX).exclude(task__in=jobs.tasks)
    unlisted.filter(due_at__lt=before).delete()


def _send_batch(service: str) -> jobs.Store | None:
    """Sends some of a service's due messages. A failure stays on the job, for staff to see."""
    batch = _claim(service)
    parcels = _parcels_of(batch)
    unwanted = [delivery.pk for delivery in batch if delivery not in parcels]
    Delivery.objects.filter(pk__in=unwanted).delete()
    release_connection()
    failures = _record(_send(service, parcels)) if parcels else []
    next_at = Delivery.objects.filter(service=service).aggregate(at=Min("due_at"))["at"]
    if failures:
        task = task_for(service)
        logger.warning("%s failed for %d: %s", task.label, len(failures), _cause(failures[0]))
        seconds = (next_at - timezone.now()).total_seconds() if next_at else 0
        raise jobs.TryAgain(seconds) from failures[0]
    return partial(task_for(service).enqueue, at=next_at) if next_at else None


@transaction.atomic
def _claim(service: str) -> list[Delivery]:
    """Takes the oldest due deliveries. If this worker dies, they come due again."""
    now, size = timezone.now(), MAILS_AT_ONCE if service == MAIL else PUSHES_AT_ONCE
    due = Delivery.objects.filter(service=service, due_at__lte=now).order_by("due_at")
    batch = list(due.select_for_update(skip_locked=True)[:size])
    claimed = Delivery.objects.filter(pk__in=[delivery.pk for delivery in batch])
    claimed.update(due_at=now + CLAIMED_FOR)
    return batch


def _parcels_of(batch: Sequence[Delivery]) -> dict[Delivery, Parcel]:
    """Returns the route and words of each delivery that is in time, wanted and possible."""
    users = User.objects.in_bulk({delivery.user_id for delivery in batch})
    routes, now = routes_to(users.values()), timezone.now()
    in_time = [each for each in batch if each.expires_at > now and each.user_id in users]
    written = messages.written_for(in_time, users)
    return {
        delivery: (route, written[delivery.pk])
        for delivery in batch
        for route in routes[delivery.user_id]
        if route.device_id == delivery.device_id
        and delivery.pk in written
        and Topic(delivery.topic).is_wanted_by(users[delivery.user_id])
    }


def _send(service: str, parcels: Mapping[Delivery, Parcel]) -> dict[Delivery, Exception | None]:
    """Returns each delivery's failure, or None if it was taken."""
    if service == MAIL:
        failures = mail.send(
            [(sent.user_id, route.address, message) for sent, (route, message) in parcels.items()]
        )
    else:
        failures = push.send(
            [(route.device, message) for route, message in parcels.values() if route.device]
        )
    return dict(zip(parcels, failures, strict=True))


def _record(outcomes: Mapping[Delivery, Exception | None]) -> list[Exception]:
    """Stores how each delivery went, and returns the failures that will be tried again."""
    sent = [delivery.pk for delivery, failure in outcomes.items() if not failure]
    Delivery.objects.filter(pk__in=sent).update(due_at=None, failures=0)
    to_try_again = []
    for delivery, failure in outcomes.items():
        row = Delivery.objects.filter(pk=delivery.pk)
        if isinstance(failure, push.SubscriptionGone):
            PushSubscription.objects.filter(pk=delivery.device_id).delete()
            row.delete()
        elif isinstance(failure, mail.AddressRefused):
            row.update(due_at=None, failures=F("failures") + 1)
        elif failure:
            retry_at = timezone.now() + FIRST_RETRY_AFTER * 2**delivery.failures
            row.update(due_at=retry_at, failures=F("failures") + 1)
            to_try_again.append(failure)
    return to_try_again


def _cause(failure: Exception) -> str:
    """Describes a failure for the log. A library's own words may quote an endpoint or address."""
    return str(failure) if isinstance(failure, push.PushRefused) else type(failure).__name__
