"""Making, changing and cancelling events. The caller has checked who may."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils import timezone

from accounts.visitors import Visitor
from core.limits import Allowance
from modes.clubs import access, notices, refusals
from modes.clubs.events import repeats
from modes.clubs.events.plans import SHORTEST, Plan, checked, zone_named
from modes.clubs.events.scheduling import plan_of, schedule, unschedule, version_of
from modes.clubs.locks import club_lock, player_lock
from modes.clubs.models import Club, Event, EventPhase, Repeat

MOST_MADE, MOST_IN_A_CLUB = 5, 10  # that are not over; a repeat counts once

PLANS = Allowance("new or changed events", per_player=10, per_address=30)


def make_for_club(visitor: Visitor, club_id: str, plan: Plan, *, once: bool = False) -> Event:
    """Makes a club's event. With `once`, a form that is sent twice gives the one that it made."""
    player_id = access.organiser(visitor.user_id, club_id).player_id
    plan = checked(plan)
    PLANS.spend(visitor)
    with player_lock(player_id), club_lock(club_id):
        club = access.organiser(player_id, club_id).club
        if club.closed_at:
            raise refusals.ClubClosed
        if once:
            near = club.events.filter(starts_at__range=(plan.starts_at - SHORTEST, plan.starts_at))
            for event in near:
                if _is_planned_as(event, plan):
                    return event
        if _running(Event.objects.filter(creator=player_id).exclude(club=None)) >= MOST_MADE:
            raise refusals.TooManyEventsMade(most=MOST_MADE)
        if _running(club.events.all()) >= MOST_IN_A_CLUB:
            raise refusals.TooManyEventsInClub(most=MOST_IN_A_CLUB)
        return _store(Event(club=club, creator_id=player_id), plan)


def make_public(event: Event, plan: Plan) -> Event:
    """Stores an unsaved `event` as a public one, for staff."""
    plan = checked(plan)
    with club_lock(None):
        return _store(event, plan)


def change(event: Event, plan: Plan, *, seen: str = "") -> Event:
    """Changes the plan of an event that has not started. In a repeat, the later weeks follow."""
    plan = checked(plan)
    with club_lock(event.club_id):
        event = _still_upcoming(event)
        require_changeable(event, plan, seen)
        return _store(event, plan)


def require_changeable(event: Event, plan: Plan, seen: str) -> None:
    """Refuses a plan from an old form, or one that runs into the week before."""
    # An old form would undo a later change. One that is sent twice undoes nothing.
    if seen and seen != version_of(event) and not _is_planned_as(event, plan):
        raise refusals.EventChanged
    if repeats.overlaps_previous(event, plan.starts_at, zone_named(plan.time_zone)):
        raise refusals.OverlapsPrevious


def cancel(event: Event, *, by: int | None = None) -> None:
    """Deletes an event that has not started, and ends its repeat."""
    with club_lock(event.club_id):
        _still_upcoming(event)
        Repeat.objects.filter(events=event).update(is_running=False)
        unschedule(Event.objects.filter(pk=event.pk))
        notices.tell_of_cancelling(event, but=by)


def call_off_all(club: Club) -> None:
    """Ends a club's repeats, and deletes its events that have not started."""
    Repeat.objects.filter(events__club=club).update(is_running=False)
    unschedule(club.events.filter(starts_at__gt=timezone.now()))


def _store(event: Event, plan: Plan) -> Event:
    """Stores an event with the repeat that its plan asks for."""
    if plan.repeats:
        event.repeat = repeat = event.repeat or Repeat()
        repeat.starts_at, repeat.ends_at, repeat.is_running = plan.starts_at, plan.ends_at, True
        repeat.save()
    elif event.repeat_id:
        Repeat.objects.filter(pk=event.repeat_id).update(is_running=False)
    return schedule(event, plan)


def _is_planned_as(event: Event, plan: Plan) -> bool:
    """Returns whether an event has this plan, allowing for the time between two clicks."""
    shift = plan.starts_at - event.starts_at
    moved = replace(plan, starts_at=event.starts_at, ends_at=plan.ends_at - shift)
    return abs(shift) <= SHORTEST and moved == plan_of(event)


def _still_upcoming(event: Event) -> Event:
    """Reads an event again, and refuses if it has gone or started."""
    if not (stored := Event.objects.filter(pk=event.pk).first()):
        raise refusals.NoSuchEvent
    if stored.phase is not EventPhase.UPCOMING:
        raise refusals.EventStarted().leading_to(stored.get_absolute_url())
    return stored


def _running(events: QuerySet[Event]) -> int:
    """Counts the events that are not over. A repeat counts once."""
    not_over = events.filter(ends_at__gt=timezone.now()).values_list("repeat", "pk")
    return len({repeat or pk for repeat, pk in not_over})
