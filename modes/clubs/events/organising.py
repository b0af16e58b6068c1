"""Making, changing and cancelling events, and voiding attempts. The caller has checked who may."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.visitors import Visitor
from core.limits import Allowance
from core.words import gettext_noop
from core.zones import zone_named
from games.models import Entrant, Result
from games.play.endings import set_voided
from modes.clubs import access, notices, refusals
from modes.clubs.events import scheduling
from modes.clubs.events.counting import IS_OVER, queue_counts
from modes.clubs.events.plans import SHORTEST, Plan, checked
from modes.clubs.events.scheduling import plan_of, schedule, unschedule, version_of
from modes.clubs.models import Attempt, Club, Event, EventPhase, Repeat, club_lock, player_lock

MOST_MADE, MOST_IN_A_CLUB = 5, 10  # that are not over; a repeat counts once

PLANS = Allowance(gettext_noop("new or changed events"), per_player=10, per_address=30)
BY_AN_ORGANISER = "By a club's organiser."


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
    plan = checked(plan, event)
    with club_lock(event.club_id):
        event = _still_upcoming(event)
        require_changeable(event, plan, seen)
        return _store(event, plan)


def require_changeable(event: Event, plan: Plan, seen: str) -> None:
    """Refuses a plan from an old form, or one that runs into the week before."""
    # An old form would undo a later change. One that is sent twice undoes nothing.
    if seen and seen != version_of(event) and not _is_planned_as(event, plan):
        raise refusals.EventChanged
    if scheduling.overlaps_previous(event, plan.starts_at, zone_named(plan.time_zone)):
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


def attempts_that_are_over(event: Event) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(IS_OVER, entry__event=event)
    return attempts.select_related("entry__player", "entrant", "round__event__club")


def void_attempt(event: Event, attempt_id: int, reason: str) -> Attempt:
    """Voids an attempt for an organiser. Staff void a result in the admin."""
    attempt = _find_attempt(event, attempt_id)
    if attempt.entrant.voided:
        raise refusals.VoidedAlready().leading_to(event.get_absolute_url())
    return _set_void_reason(attempt, reason)


def restore_attempt(event: Event, attempt_id: int) -> Attempt:
    attempt = _find_attempt(event, attempt_id)
    if not attempt.entrant.voided:
        raise refusals.NothingToRestore().leading_to(event.get_absolute_url())
    by_staff = Result.objects.filter(game=attempt.entrant.game_id or "")
    if not attempt.void_reason or by_staff.exclude(void_reason=BY_AN_ORGANISER).exists():
        raise refusals.VoidedByStaff().leading_to(event.get_absolute_url())
    return _set_void_reason(attempt, "")


def _find_attempt(event: Event, attempt_id: int) -> Attempt:
    if not (attempt := attempts_that_are_over(event).filter(pk=attempt_id).first()):
        raise refusals.NoSuchAttempt().leading_to(event.get_absolute_url())
    return attempt


def _set_void_reason(attempt: Attempt, reason: str) -> Attempt:
    """Voids an attempt for this reason, or restores it if the reason is empty."""
    voided = bool(reason)
    with transaction.atomic():
        if result := Result.objects.filter(game=attempt.entrant.game_id or "").first():
            set_voided(result, voided=voided, reason=BY_AN_ORGANISER)
        else:  # its player's account has been deleted
            Entrant.objects.filter(pk=attempt.entrant_id).update(voided=voided)
            queue_counts(Q(pk=attempt.pk))
        Attempt.objects.filter(pk=attempt.pk).update(void_reason=reason)
    return attempt
