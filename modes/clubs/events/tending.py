"""The chore that takes each event through its opening, its last call and its close.

Each step can be done twice, so one that a crash cuts short is simply done again.
"""

import datetime as dt
import logging

from django.db import OperationalError
from django.utils import timezone

from modes.clubs import notices
from modes.clubs.events import closing, repeats
from modes.clubs.models import Event, EventPhase

logger = logging.getLogger(__name__)

LONGEST_WARNING = dt.timedelta(days=1)
_CLAIM = dt.timedelta(seconds=30)
_RETRY = dt.timedelta(seconds=1)


def tend_due() -> None:
    events = Event.objects.select_related("club").order_by("tend_at")
    while event := events.filter(tend_at__lte=timezone.now()).first():
        until = timezone.now() + _CLAIM
        if not Event.objects.filter(pk=event.pk, tend_at=event.tend_at).update(tend_at=until):
            continue
        try:
            Event.objects.filter(pk=event.pk).update(tend_at=_tend(event), is_announced=True)
        except OperationalError:
            raise  # an outage, which the other events would meet too
        except Exception:
            logger.exception("Event %s could not be tended, and will be tried again", event.pk)


def last_call_at(event: Event) -> dt.datetime:
    return event.ends_at - min((event.ends_at - event.starts_at) / 4, LONGEST_WARNING)


def _tend(event: Event) -> dt.datetime | None:
    """Returns when it is next due. A step whose time has gone by is passed over."""
    repeats.follow(event)
    if event.phase is EventPhase.OVER:
        if not closing.close(event):
            return timezone.now() + _RETRY
        notices.withdraw_calls_to_play(event)
        notices.tell_of_close(event)
        return None
    if not event.is_announced:
        notices.tell_of_opening(event)
    elif timezone.now() >= last_call_at(event):
        notices.tell_of_last_call(event)
    return last_call_at(event) if timezone.now() < last_call_at(event) else event.ends_at
