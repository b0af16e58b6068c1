"""What happens when a game ends, whether a socket, a deadline or staff caused it.

The result is stored, and `game_ended` is sent, in the transaction of the last command. What a
receiver writes is therefore there when the player is answered. It also holds up every player's
moves, so anything slow belongs in a job, and messages go out by `publish_on_commit`.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from django.db import transaction
from django.dispatch import Signal

from games.engine.history import History
from games.models import Contest, Entrant, Flag, Game, Result
from games.play import marks
from games.play.ranking import is_assisted, is_late, unranked_reason


class Change(StrEnum):
    ENDED = "ended"
    VOIDED = "voided"
    RESTORED = "restored"


class Ending(NamedTuple):
    game: Game
    result: Result
    change: Change


game_ended = Signal()  # sent with `ending`
# Sent with `game`, in the transaction that stores an exercise's success. Its game need not end.
goal_met = Signal()


def record(ended: Sequence[tuple[Game, History]]) -> None:
    """Stores the result of each game, and sends `game_ended` for it."""
    # Contests are locked in one order, so that two processes cannot each wait for the other.
    for game, history in sorted(ended, key=lambda pair: pair[0].embargo_id or 0):
        marks.refresh(game)
        result = result_of(game, history)
        if result.player_id is None:  # the guest may have signed in since the game was loaded
            players = Game.objects.filter(pk=game.pk).values_list("player", flat=True)
            result.player_id = players.first()
        result.save(force_insert=True)
        _store_outcome(game, outcome_of(result, history))
        game_ended.send(sender=Game, ending=Ending(game, result, Change.ENDED))


def result_of(game: Game, history: History) -> Result:
    """Returns the unsaved result that a finished game's history gives."""
    late, assisted = is_late(game, history.at_ms), is_assisted(game, history)
    return Result(
        game_id=game.pk,
        player_id=game.player_id,
        kind=game.kind,
        deal=game.layout.number,
        variant=game.layout.variant,
        daily_id=game.daily_id,
        status=history.status.value,
        elapsed_ms=history.clock.read(history.at_ms),
        moves=history.moves,
        undos=history.undos,
        assisted=assisted,
        late=late,
        finished_at=game.moment_at(history.at_ms),
        unranked_reason=unranked_reason(game, assisted=assisted, late=late) or "",
        imported=game.imported,
    )


def set_voided(result: Result, *, voided: bool, reason: str) -> None:
    """Voids or restores a result. Either way it has been judged, so any flag on it is settled."""
    result.voided = voided
    result.void_reason = reason if voided else ""
    row = Result.objects.filter(pk=result.pk)
    with transaction.atomic():
        has_changed = row.exclude(voided=voided).update(voided=voided)
        row.update(void_reason=result.void_reason)
        Flag.objects.filter(result=result).update(is_settled=True)
        if has_changed:
            _store_outcome(result.game, {"voided": voided})
            change = Change.VOIDED if voided else Change.RESTORED
            game_ended.send(sender=Game, ending=Ending(result.game, result, change))


def outcome_of(result: Result, history: History) -> dict[str, Any]:
    """Returns the fields that an `Entrant` copies from its game when that ends."""
    return {
        "status": result.status,
        "elapsed_ms": result.elapsed_ms,
        "moves": result.moves,
        "cards_home": history.position.cards_home,
        "finished_at": result.finished_at,
        "voided": result.voided,
    }


def _store_outcome(game: Game, outcome: dict[str, Any]) -> None:
    """Updates the game's entrant, and locks its contest so that outcomes change one at a time."""
    contests = Contest.objects.select_for_update(of=["self"])
    if game.contest and contests.filter(entrants__game=game).exists():
        Entrant.objects.filter(game=game).update(**outcome)
