"""Weekly repeats, the site's own among them."""

import datetime as dt
from dataclasses import replace
from itertools import count

from django.utils import timezone

from modes.clubs import notices
from modes.clubs.events.dealing import deal_next_round
from modes.clubs.events.plans import SHORTEST, WEEK, Plan, this_week, week_of
from modes.clubs.events.scheduling import plan_of, schedule, unschedule
from modes.clubs.models import Entry, Event, EventPhase, Repeat, club_lock
from modes.clubs.refusals import AlreadyRepeating, ClubClosed, NotRepeating

SITES_OWN_NAME = "The weekly event"
MOST_IDLE_WEEKS = 4  # each costs the solver time, and a club may be forgotten
_FIRST_DEALT_AFTER = dt.timedelta(minutes=1)  # a new site's solver has its stocks to fill


def keep_sites_own() -> None:
    """Begins the weekly event on a new site. From then on it is a repeat like any other."""
    sites_own = Repeat.objects.filter(is_sites_own=True)
    if sites_own.exists():
        return
    with club_lock(None):
        if not sites_own.exists():
            start, end = this_week(dt.UTC)
            repeat = Repeat.objects.create(starts_at=start, ends_at=end, is_sites_own=True)
            plan = Plan(name=SITES_OWN_NAME, starts_at=start, ends_at=end)
            event = schedule(Event(repeat=repeat), plan)
            deal_next_round.reschedule(at=timezone.now() + _FIRST_DEALT_AFTER, event_id=event.pk)


def overlaps_previous(event: Event, start: dt.datetime, zone: dt.tzinfo) -> bool:
    """Returns whether `start` would open an event before its repeat's previous one closes.

    The hours of overlap that come of another time zone, or of a change of the clocks, do not count.
    """
    previous = Event.objects.filter(repeat=event.repeat_id or 0, number=event.number - 1).first()
    if not previous or start >= min(previous.ends_at, event.starts_at):
        return False
    return timezone.make_naive(start, zone) < timezone.make_naive(previous.ends_at, previous.zone)


def first_free_week(event: Event, zone: dt.tzinfo) -> tuple[dt.datetime, dt.datetime]:
    """Returns the week that a waiting event is planned in, or the next that it can wait for."""
    start, end = week_of(timezone.localdate(event.starts_at, event.zone), zone)
    while start <= timezone.now() or overlaps_previous(event, start, zone):
        start, end = end, end + WEEK
    return start, end


def follow(event: Event) -> None:
    """Schedules the event after one that has opened. Weeks that have gone by are passed over."""
    if not event.repeat_id:
        return
    with club_lock(event.club_id):
        repeat = Repeat.objects.get(pk=event.repeat_id)
        if not repeat.is_running or repeat.latest != event:
            return
        if event.club_id and _is_idle(event):
            Repeat.objects.filter(pk=repeat.pk).update(is_running=False)
            notices.tell_of_idle_repeat(event, MOST_IDLE_WEEKS)
            return
        start, end = _window_after(event, repeat)
        following = Event(
            club_id=event.club_id,
            creator_id=Event.objects.values_list("creator", flat=True).get(pk=event.pk),
            repeat=repeat,
            number=event.number + 1,
        )
        schedule(following, replace(plan_of(event), starts_at=start, ends_at=end))


def end(event: Event) -> None:
    """Ends an event's repeat, and deletes its later events that have not started."""
    with club_lock(event.club_id):
        running = Repeat.objects.filter(pk=event.repeat_id or 0, is_running=True)
        if not running.update(is_running=False):
            raise NotRepeating().leading_to(event.get_absolute_url())
        later = Event.objects.filter(repeat=event.repeat_id, number__gt=event.number)
        unschedule(later.filter(starts_at__gt=timezone.now()))


def resume(event: Event) -> None:
    """Restarts a repeat that has ended, from its latest event."""
    with club_lock(event.club_id):
        if event.club and event.club.closed_at:
            raise ClubClosed
        ended = Repeat.objects.filter(pk=event.repeat_id or 0, is_running=False)
        if not ended.update(is_running=True):
            raise AlreadyRepeating
        notices.withdraw_idle_repeat(event)
        if event.phase is not EventPhase.UPCOMING:
            follow(event)


def _window_after(event: Event, repeat: Repeat) -> tuple[dt.datetime, dt.datetime]:
    """Returns the start and end of the repeat's first week after `event` that is not over."""
    now, lasts = timezone.now(), repeat.ends_at - repeat.starts_at
    for weeks in count(max((now - repeat.ends_at) // WEEK, 0)):
        # Adding to a local time keeps its hour. One that the clocks skip comes an hour later.
        start, end = (
            (moment.astimezone(event.zone) + weeks * WEEK).astimezone(dt.UTC)
            for moment in (repeat.starts_at, repeat.ends_at)
        )
        if end - start < SHORTEST:
            end = start + lasts
        if start - event.starts_at > WEEK / 2 and end > now:
            break
    return start, end


def _is_idle(event: Event) -> bool:
    """Returns whether nobody has played the repeat for `MOST_IDLE_WEEKS` before this event."""
    first = event.number - MOST_IDLE_WEEKS
    recent = Entry.objects.filter(event__repeat=event.repeat_id, event__number__gte=first)
    return first >= 1 and not recent.exists()
