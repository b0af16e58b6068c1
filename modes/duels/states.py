"""A duel as one of its players is told it.

It holds no card but the rival's foundations, and no more of their attempt than has unfolded by the
player's own clock.
"""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from math import inf
from typing import Literal

from django.utils import timezone
from typing_extensions import TypedDict

from accounts.visitors import Visitor
from games import limits
from games.engine.cards import SUITS
from games.engine.history import Status
from games.models import Game
from games.play import first_look, log
from games.wire.states import Progress, ms_until, progress_along
from modes.duels.models import Kind, Seek, Side
from modes.duels.outcomes import outcome_of


class DuelPhase(StrEnum):
    SEEKING = "seeking"
    COUNTDOWN = "countdown"
    RACING = "racing"
    WAITING = "waiting"
    OVER = "over"


class Rival(TypedDict):
    kind: Literal["live", "recording", "bot"]
    name: str


class RivalProgress(TypedDict):
    status: str  # that of a game, or "left" for an account that was deleted in mid-game
    cards_home: int
    foundations: dict[str, int] | None
    moves: int
    elapsed_ms: int | None  # once it is over


class DuelState(TypedDict):
    type: Literal["duel"]
    id: str
    phase: DuelPhase
    game: str | None
    rival: Rival | None
    rival_progress: RivalProgress | None
    rival_away: bool
    rival_game: str | None
    outcome: str | None
    rated: bool
    rating_change: int | None
    challenge: bool
    may_answer: bool
    unmatched: str | None
    starts_in_ms: int | None
    ends_in_ms: int | None
    open_for_ms: int | None


def duel_state(own: Seek | Side, steps: Sequence[Progress] = ()) -> DuelState:
    """Returns the duel as its player is told it. `steps` are those of `game_to_follow`."""
    if isinstance(own, Seek):
        return _seek_state(own)
    duel, rival, game = own.duel, own.rival, own.game
    outcome = outcome_of(own)
    return {
        "type": "duel",
        "id": duel.pk,
        "phase": phase_of(own),
        "game": game.pk if game else None,
        "rival": {"kind": _kind_of_rival(own), "name": str(rival)},
        "rival_progress": _rival_progress(own, steps),
        "rival_away": rival.is_away,
        "rival_game": rival.game.pk if own.is_over and rival.game else None,
        "outcome": outcome,
        "rated": duel.is_rated and not (duel.closed_at and not outcome),
        "rating_change": own.rating_change,
        "challenge": duel.kind == Kind.CHALLENGE,
        "may_answer": may_answer(own),
        "unmatched": duel.unmatched or None,
        "starts_in_ms": ms_until(game.started_at if game else None),
        "ends_in_ms": ms_until(game.deadline if game else None),
        "open_for_ms": ms_until(duel.open_until),
    }


def stored_state(own: Seek | Side, visitor: Visitor) -> DuelState:
    """Returns the state with the rival's progress, which it reads from their log."""
    if game := game_to_follow(own):
        limits.spend_on_logs(visitor, game)
    return duel_state(own, steps_of(game) if game else ())


def phase_of(own: Side) -> DuelPhase:
    if game := own.running_game:
        return DuelPhase.COUNTDOWN if game.started_at > timezone.now() else DuelPhase.RACING
    is_decided = own.duel.closed_at or own.duel.unmatched or own.rival.is_bot
    return DuelPhase.OVER if is_decided else DuelPhase.WAITING


def _kind_of_rival(own: Side) -> Literal["live", "recording", "bot"]:
    if own.rival.is_bot:
        return "bot"
    return "live" if own.duel.kind == Kind.LIVE else "recording"


def may_answer(own: Side) -> bool:
    return not own.entrant and own.duel.open_until is not None


def game_to_follow(own: Seek | Side) -> Game | None:
    """Returns the rival's game, if its outcome does not say all that the player may know."""
    if isinstance(own, Seek) or phase_of(own) in (DuelPhase.COUNTDOWN, DuelPhase.OVER):
        return None
    return own.rival.game if unfolded_ms(own) >= 0 else None


def steps_of(game: Game) -> list[Progress]:
    with suppress(Game.DoesNotExist):  # deleted just now, with its player's account
        return progress_along(game.layout.position, log.read(game))
    return []


def unfolded_ms(own: Side) -> float:
    """Returns how much of the rival's attempt the player may know: as much as their own time.

    That holds for a live rival too, whose clock may have started a little sooner.
    """
    if own.is_over:
        return inf
    if not own.game or (first_look.is_awaited(own.game) and own.duel.kind != Kind.LIVE):
        return -1  # its clock has not started
    return own.game.ms_at(timezone.now())


def _rival_progress(own: Side, steps: Sequence[Progress]) -> RivalProgress | None:
    theirs = own.rival.entrant
    if not (own.entrant and theirs):
        return None
    known_ms = unfolded_ms(own)
    step = next((step for step in reversed(steps) if step.elapsed_ms <= known_ms), Progress())
    # A live duel's clock can start again at its player's first look, so suits wait for that.
    has_looked = not (own.running_game and first_look.is_awaited(own.running_game))
    foundations = dict(zip(SUITS, step.foundations, strict=True)) if has_looked else None
    if theirs.is_over and (theirs.elapsed_ms or 0) <= known_ms:
        return {
            "status": theirs.status or "left",
            "cards_home": theirs.cards_home,
            # No log is read for a duel that is decided.
            "foundations": foundations if step.cards_home == theirs.cards_home else None,
            "moves": theirs.moves,
            "elapsed_ms": theirs.elapsed_ms,
        }
    return {
        "status": Status.PLAYING,
        "cards_home": step.cards_home,
        "foundations": foundations,
        "moves": step.moves,
        "elapsed_ms": None,
    }


def _seek_state(seek: Seek) -> DuelState:
    return {
        "type": "duel",
        "id": seek.pk,
        "phase": DuelPhase.OVER if seek.is_cancelled else DuelPhase.SEEKING,
        "game": None,
        "rival": None,
        "rival_progress": None,
        "rival_away": False,
        "rival_game": None,
        "outcome": None,
        "rated": False,
        "rating_change": None,
        "challenge": False,
        "may_answer": False,
        "unmatched": "cancelled" if seek.is_cancelled else None,
        "starts_in_ms": None,
        "ends_in_ms": None,
        "open_for_ms": None,
    }
