"""Taking each event through its opening, its last call and its close.

Each step can be done twice, so one that a crash cuts short is simply done again.
"""

import datetime as dt

from django.utils import timezone

from core import jobs
from modes.clubs import notices
from modes.clubs.events import closing, repeats
from modes.clubs.models import Event, EventPhase

LONGEST_WARNING = dt.timedelta(days=1)
_RETRY = dt.timedelta(seconds=1)


@jobs.task("clubs.advance_event", "Open and close events")
def advance_event(event_id: str) -> jobs.Store | None:
    """Takes the step of an event that is due, and queues its next."""
    event = Event.objects.select_related("club").filter(pk=event_id).first()
    next_at = _take_step(event) if event else None
    return (lambda: advance_event.enqueue(at=next_at, event_id=event_id)) if next_at else None


def _take_step(event: Event) -> dt.datetime | None:
    """Takes the step that is due, passing over older ones. Returns the time of the next, if any."""
    if event.phase is EventPhase.UPCOMING:
        return event.starts_at
    repeats.follow(event)
    if event.phase is EventPhase.OVER:
        if not closing.close(event):
            return timezone.now() + _RETRY
        notices.withdraw_calls_to_play(event)
        notices.tell_of_close(event)
        return None
    last_call_at = event.ends_at - min((event.ends_at - event.starts_at) / 4, LONGEST_WARNING)
    is_closing = timezone.now() >= last_call_at
    if not event.is_announced:
        notices.tell_of_opening(event)
        Event.objects.filter(pk=event.pk).update(is_announced=True)
    elif is_closing:
        notices.tell_of_last_call(event)
    return event.ends_at if is_closing else last_call_at
