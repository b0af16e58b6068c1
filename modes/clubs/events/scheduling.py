"""Storing an event's plan, and taking an event away. The caller holds its club's lock."""

import datetime as dt
from dataclasses import asdict, fields
from hashlib import sha256

from django.db.models import QuerySet

from games.models import Embargo
from modes.clubs.events.plans import Plan
from modes.clubs.models import Event, Round, Scoreboard

DEALT_AHEAD = dt.timedelta(minutes=10)


def plan_of(event: Event) -> Plan:
    return Plan(**{field.name: getattr(event, field.name) for field in fields(Plan)})


def version_of(event: Event) -> str:
    """A form carries this, to tell whether the plan changed while it was open."""
    return sha256(repr(plan_of(event)).encode()).hexdigest()


def schedule(event: Event, plan: Plan) -> Event:
    """For a new event, or one that has not started. Deals that still fit are kept."""
    if not (is_new := event._state.adding):
        is_same_game = (event.variant, event.difficulty) == (plan.variant, plan.difficulty)
        _discard(event.rounds.filter(number__gt=plan.deals if is_same_game else 0))
        Embargo.objects.filter(contest__round__event=event).update(lifts_at=plan.ends_at)
    for name, value in asdict(plan).items():
        if name != "repeats":
            setattr(event, name, value)
    event.deal_at, event.tend_at = plan.starts_at - DEALT_AHEAD, plan.starts_at
    event.save(force_insert=is_new)
    if is_new:
        Scoreboard.objects.create(event=event)
    return event


def unschedule(events: QuerySet[Event]) -> None:
    """For events that have not started."""
    for event in events:
        _discard(event.rounds.all())
        event.delete()


def _discard(rounds: QuerySet[Round]) -> None:
    """Their layouts go at the next clean-up."""
    for each in rounds.select_related("contest__embargo"):
        each.contest.delete()
        each.contest.embargo.delete()
