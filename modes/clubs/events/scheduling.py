"""An event's life: storing its plan, its opening, last call and close, and its weekly repeat."""

import datetime as dt
from dataclasses import asdict, fields, replace
from hashlib import sha256
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone

from core import jobs
from games.models import Embargo
from modes.clubs import notices
from modes.clubs.events import counting, names
from modes.clubs.events.dealing import deal_next_round
from modes.clubs.events.plans import SHORTEST, WEEK, Plan, this_week, week_of
from modes.clubs.models import Entry, Event, EventPhase, Repeat, Round, Scoreboard, club_lock
from modes.clubs.refusals import AlreadyRepeating, ClubClosed, NotRepeating

DEALT_AHEAD = dt.timedelta(hours=1)  # many events open together, and each round needs a proof
LONGEST_WARNING = dt.timedelta(days=1)
_RETRY = dt.timedelta(seconds=1)
MOST_IDLE_WEEKS = 4  # each costs the solver time, and a club may be forgotten
_FIRST_DEALT_AFTER = dt.timedelta(minutes=1)  # a new site's solver has its stocks to fill


def plan_of(event: Event) -> Plan:
    return Plan(**{field.name: getattr(event, field.name) for field in fields(Plan)})


def version_of(event: Event) -> str:
    """Returns a hash of the plan, by which a form tells whether it changed meanwhile."""
    return sha256(repr(plan_of(event)).encode()).hexdigest()


def schedule(event: Event, plan: Plan) -> Event:
    """Stores the plan of an event that has not started, and queues its jobs.

    Rounds that are dealt already are kept if they still fit. The caller holds the club's lock.
    """
    is_new = event._state.adding
    if not is_new:
        is_same_game = (event.variant, event.difficulty) == (plan.variant, plan.difficulty)
        _discard(event.rounds.filter(number__gt=plan.deals if is_same_game else 0))
        Embargo.objects.filter(contest__round__event=event).update(lifts_at=plan.ends_at)
    for name, value in asdict(plan).items():
        if name != "repeats":
            setattr(event, name, value)
    event.save(force_insert=is_new)
    if is_new:
        Scoreboard.objects.create(event=event)
    deal_next_round.reschedule(at=plan.starts_at - DEALT_AHEAD, event_id=event.pk)
    advance_event.reschedule(at=plan.starts_at, event_id=event.pk)
    return event


def unschedule(events: QuerySet[Event]) -> None:
    """Deletes events that have not started, with their rounds. The caller holds the lock."""
    for event in events:
        _discard(event.rounds.all())
        event.delete()


def _discard(rounds: QuerySet[Round]) -> None:
    """Deletes rounds and their contests. Their layouts go at the next clean-up."""
    for dealt in rounds.select_related("contest__embargo"):
        dealt.contest.delete()
        dealt.contest.embargo.delete()


@jobs.task("clubs.advance_event", "Open and close events")
def advance_event(event_id: str) -> jobs.Store | None:
    """Takes the step of an event that is due, and queues its next.

    Each step can be done twice, so one that a crash cuts short is simply done again.
    """
    event = Event.objects.select_related("club").filter(pk=event_id).first()
    next_at = _take_step(event) if event else None
    return (lambda: advance_event.enqueue(at=next_at, event_id=event_id)) if next_at else None


def _take_step(event: Event) -> dt.datetime | None:
    """Takes the step that is due, passing over older ones. Returns the time of the next, if any."""
    if event.phase is EventPhase.UPCOMING:
        return event.starts_at
    schedule_next_week(event)
    if event.phase is EventPhase.OVER:
        if not counting.close_event(event):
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


def keep_sites_own() -> None:
    """Begins the weekly event on a new site. From then on it is a repeat like any other."""
    sites_own = Repeat.objects.filter(is_sites_own=True)
    if sites_own.exists():
        return
    with club_lock(None):
        if not sites_own.exists():
            start, end = this_week(dt.UTC)
            repeat = Repeat.objects.create(starts_at=start, ends_at=end, is_sites_own=True)
            plan = Plan(name=names.SITES_OWN, starts_at=start, ends_at=end)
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


def schedule_next_week(event: Event) -> None:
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


def end_repeat(event: Event) -> None:
    """Ends an event's repeat, and deletes its later events that have not started."""
    with club_lock(event.club_id):
        running = Repeat.objects.filter(pk=event.repeat_id or 0, is_running=True)
        if not running.update(is_running=False):
            raise NotRepeating().leading_to(event.get_absolute_url())
        later = Event.objects.filter(repeat=event.repeat_id, number__gt=event.number)
        unschedule(later.filter(starts_at__gt=timezone.now()))


def resume_repeat(event: Event) -> None:
    """Restarts a repeat that has ended, from its latest event."""
    with club_lock(event.club_id):
        if event.club and event.club.closed_at:
            raise ClubClosed
        ended = Repeat.objects.filter(pk=event.repeat_id or 0, is_running=False)
        if not ended.update(is_running=True):
            raise AlreadyRepeating
        notices.withdraw_idle_repeat(event)
        if event.phase is not EventPhase.UPCOMING:
            schedule_next_week(event)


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
