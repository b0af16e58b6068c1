"""When a player is reminded: once a day at most, at their own hour, until they ignore too many.

What they are reminded of is for an app higher up, which calls `queue_due` and `note_heeded`.
"""

import datetime as dt
import time
from collections.abc import Callable, Collection
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import Delivery, Reminder, Topic, User
from accounts.notifications import deliveries
from accounts.notifications.routes import routes_to

MOST_IGNORED = 14
# One that is late, as after an outage, still comes until this hour, but not in the night.
BEDTIME = 21

_AT_ONCE = 100
_REST_SECONDS = 0.05  # SQLite has no queue for its lock, so moves need the gaps
_HOUR, _DAY = dt.timedelta(hours=1), dt.timedelta(days=1)

# Picks, from some players' ids, those who need no reminder today.
Excused = Callable[[Collection[int]], Collection[int]]


def plan(user: User) -> None:
    """Sets the next reminder by the player's preferences, and starts them again if they stopped."""
    if user.preferences.remind_at is None:
        # The row stays, or turning them off and on would bring a second in one day.
        Reminder.objects.filter(user=user).update(due_at=None, ignored=0)
        return
    reminder = Reminder.objects.filter(user=user).first() or Reminder(user=user)
    reminder.due_at, reminder.ignored = _next_time(user, reminder), 0
    reminder.save()


def has_stopped(user: User) -> bool:
    return Reminder.objects.filter(user=user, ignored__gte=MOST_IGNORED).exists()


def note_heeded(user_id: int) -> None:
    """Begins the count of ignored reminders afresh, unless they have stopped for good."""
    Reminder.objects.filter(user=user_id, ignored__gt=0, due_at__isnull=False).update(ignored=0)


def queue_due(excused: Excused) -> None:
    """Queues the reminders that are due. Each is taken by one worker, however many are at it."""
    while Reminder.objects.filter(due_at__lte=timezone.now()).exists() and _queue_some(excused):
        time.sleep(_REST_SECONDS)


@transaction.atomic
def _queue_some(excused: Excused) -> bool:
    """Queues a batch, and moves each on to its next day. Returns whether there were any."""
    due = Reminder.objects.filter(due_at__lte=timezone.now()).select_related("user")
    # The players are locked too, so that none changes their hour or leaves meanwhile.
    batch = list(due.order_by("due_at").select_for_update(skip_locked=True, no_key=True)[:_AT_ONCE])
    routes = routes_to([reminder.user for reminder in batch])
    done_today = excused([reminder.user_id for reminder in batch])
    queued: list[Delivery] = []
    for reminder in batch:
        user = reminder.user
        if user.pk in done_today:
            reminder.ignored = 0
        if reminder.ignored >= MOST_IGNORED or user.preferences.remind_at is None:
            reminder.due_at = None
            continue
        expires_at = _end_of_todays_chance(user)
        if expires_at and routes[user.pk] and user.pk not in done_today:
            fields = {"user": user, "topic": Topic.REMINDER, "expires_at": expires_at}
            queued += deliveries.one_for_each(routes[user.pk], **fields)
            reminder.ignored += 1
            reminder.sent_at = timezone.now()
            reminder.day_ends_at = _moment(user, _local_date(user) + _DAY, hour=0)
        reminder.due_at = _next_time(user, reminder)
    Reminder.objects.bulk_update(batch, ["due_at", "sent_at", "day_ends_at", "ignored"])
    deliveries.add(queued)
    return bool(batch)


def _end_of_todays_chance(user: User) -> dt.datetime | None:
    """Returns when it will be too late for today's reminder; or None if it is, or is too soon."""
    today = _local_date(user)
    begins_at = _moment(user, today, user.preferences.remind_at or 0)
    ends_at = max(begins_at + _HOUR, _moment(user, today, BEDTIME))
    return ends_at if begins_at <= timezone.now() < ends_at else None


def _next_time(user: User, reminder: Reminder) -> dt.datetime:
    """Returns the player's next hour on a later day than the last reminder's, in either zone."""
    day, now = _local_date(user), timezone.now()
    if reminder.sent_at:
        day = max(day, _local_date(user, reminder.sent_at) + _DAY)
    while True:
        moment = _moment(user, day, user.preferences.remind_at or 0)
        if moment > now and moment >= (reminder.day_ends_at or now):
            return moment
        day += _DAY


def _moment(user: User, day: dt.date, hour: int) -> dt.datetime:
    """Returns a local hour in UTC. A doubled hour is its first; a missing one, the hour after."""
    return dt.datetime.combine(day, dt.time(hour), _zone_of(user)).astimezone(dt.UTC)


def _local_date(user: User, moment: dt.datetime | None = None) -> dt.date:
    return timezone.localdate(moment, _zone_of(user))


def _zone_of(user: User) -> ZoneInfo:
    return ZoneInfo(user.preferences.time_zone or "UTC")
