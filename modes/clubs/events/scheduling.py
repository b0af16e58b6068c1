"""Storing an event's plan, and taking an event away. The caller holds its club's lock."""

import datetime as dt
from dataclasses import asdict, fields
from hashlib import sha256

from django.db.models import QuerySet

from games.models import Embargo
from modes.clubs.events.dealing import deal_next_round
from modes.clubs.events.plans import Plan
from modes.clubs.models import Event, Round, Scoreboard

DEALT_AHEAD = dt.timedelta(minutes=10)


def plan_of(event: Event) -> Plan:
    return Plan(**{field.name: getattr(event, field.name) for field in fields(Plan)})


def version_of(event: Event) -> str:
    """Returns a hash of the plan, by which a form tells whether it changed meanwhile."""
    return sha256(repr(plan_of(event)).encode()).hexdigest()


def schedule(event: Event, plan: Plan) -> Event:
    """Stores the plan of an event that has not started, and queues its jobs.

    Rounds that are dealt already are kept if they still fit.
    """
    # Imported here, since that task schedules the next week's event.
    from modes.clubs.events.timeline import advance_event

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
    """Deletes events that have not started, with their rounds."""
    for event in events:
        _discard(event.rounds.all())
        event.delete()


def _discard(rounds: QuerySet[Round]) -> None:
    """Deletes rounds and their contests. Their layouts go at the next clean-up."""
    for dealt in rounds.select_related("contest__embargo"):
        dealt.contest.delete()
        dealt.contest.embargo.delete()
