"""What makes a game ranked: its terms, a signed-in start, no help, and a win in time."""

from typing import Any

from django.utils import timezone

from core import clock
from games.engine.history import History
from games.models import Game, Terms, Unranked


def is_late(game: Game, at_ms: int) -> bool:
    deadline = game.deadline_ms
    return deadline is not None and at_ms > deadline


def is_assisted(game: Game, history: History) -> bool:
    """Returns whether the solver has helped, by a hint or on the analysis board."""
    return history.assisted or game.unranked_reason == Unranked.ASSISTED


def unranked_reason(game: Game, *, assisted: bool, late: bool) -> str | None:
    """Returns the code for why the game is not ranked, or None if it is."""
    if not game.ranked:
        return game.unranked_reason or Terms.unranked_reason  # an empty one would read as ranked
    if not game.started_signed_in:
        return Unranked.GUEST
    if assisted:
        return Unranked.ASSISTED
    return Unranked.LATE if late else None


def handle_lost_time(game: Game, history: History) -> None:
    """Mends a game whose last command is ahead of the clock, and unranks it if it was running.

    Its time runs on from that command. `Game.ms_since_start` makes up for a step of the clock on
    the machine that started a game. This is for the rest: a machine that restarts with its clock
    behind, or one of several whose clocks disagree.
    """
    behind_ms = history.at_ms - game.ms_since_start()
    may_be_counting_down = game.contest and game.is_unseen and not history.seq
    if history.is_over or may_be_counting_down or behind_ms <= clock.TOLERANCE_MS:
        return
    changes: dict[str, Any] = game.mark_clock(history.at_ms - game.ms_at(timezone.now()))
    if game.ranked and history.clock.is_running:
        changes |= {"ranked": False, "unranked_reason": Unranked.CLOCK.value}
    Game.objects.filter(pk=game.pk, result=None).update(**changes)
    vars(game).update(changes)
