"""Comparing the attempts at a contest, and closing it."""

import datetime as dt
from typing import Any, NamedTuple

from django.utils import timezone

from games.engine.history import Status
from games.models import Embargo, Entrant


class AttemptOutcome(NamedTuple):
    """The fields of an `Entrant` that place it, for reading thousands."""

    status: str
    elapsed_ms: int | None
    moves: int
    cards_home: int
    finished_at: dt.datetime | None


def order_of(outcome: Entrant | AttemptOutcome, *, by_moves: bool = False) -> tuple[Any, ...]:
    """Returns a finished attempt's sort key: wins as on a leaderboard, then by cards home."""
    if outcome.status != Status.WON:
        return (1, -outcome.cards_home)
    if by_moves:
        return (0, outcome.moves, outcome.elapsed_ms, outcome.finished_at)
    return (0, outcome.elapsed_ms, outcome.moves, outcome.finished_at)


def award_places(contest_id: int) -> None:
    """Places the wins as a time leaderboard would. For a receiver of `game_ended`."""
    entrants = Entrant.objects.filter(contest=contest_id)
    entrants.filter(voided=True).update(place=None)
    wins = entrants.filter(status=Status.WON, voided=False)
    for place, entrant in enumerate(wins.order_by("elapsed_ms", "moves", "finished_at", "pk"), 1):
        if entrant.place != place:
            entrants.filter(pk=entrant.pk).update(place=place)


def close_if_all_are_over(contest_id: int) -> None:
    """Lifts the embargo early, for a contest that takes no more entrants."""
    if not Entrant.objects.filter(contest=contest_id, status="", game__isnull=False).exists():
        now = timezone.now()
        Embargo.objects.filter(contest=contest_id, lifts_at__gt=now).update(lifts_at=now)
