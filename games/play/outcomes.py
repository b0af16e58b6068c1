"""The stored outcomes of contests. After a game's end, only a void or a restore changes one."""

import datetime as dt
from typing import Any, NamedTuple

from django.utils import timezone

from games.engine.history import History, Status
from games.models import Contest, Embargo, Entrant, Game, Result


class Outcome(NamedTuple):
    """The fields of an `Entrant` that place it, for reading thousands."""

    status: str
    elapsed_ms: int | None
    moves: int
    cards_home: int
    finished_at: dt.datetime | None


def outcome_of(result: Result, history: History) -> dict[str, Any]:
    return {
        "status": result.status,
        "elapsed_ms": result.elapsed_ms,
        "moves": result.moves,
        "cards_home": history.position.cards_home,
        "finished_at": result.finished_at,
        "voided": result.voided,
    }


def store(game: Game, outcome: dict[str, Any]) -> None:
    """Locks the contest until the transaction ends, so that its outcomes change one at a time."""
    contests = Contest.objects.select_for_update(of=["self"])
    if game.terms.contest and contests.filter(entrants__game=game).exists():
        Entrant.objects.filter(game=game).update(**outcome)


def order_of(outcome: Entrant | Outcome, *, by_moves: bool = False) -> tuple[Any, ...]:
    """Sorts attempts that are over: wins as on a leaderboard, then the rest by cards home."""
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
