"""What happens when a game ends, whether a socket, a deadline or staff caused it.

The result is stored, and `game_ended` is sent, in the transaction of the last command. What a
receiver writes is therefore there when the player is answered. It also holds up every player's
moves, so anything slow belongs in a job, and messages go out by `publish_on_commit`.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from django.dispatch import Signal

from games.engine.history import History
from games.models import Game, Result
from games.play import outcomes, token_use
from games.play.ranking import is_late, unranked_reason


class Change(StrEnum):
    ENDED = "ended"
    VOIDED = "voided"
    RESTORED = "restored"


class Ending(NamedTuple):
    game: Game
    result: Result
    change: Change


game_ended = Signal()  # sent with `ending`


def record(ended: Sequence[tuple[Game, History]]) -> None:
    """Stores the result of each game, and sends `game_ended` for it."""
    # Contests are locked in one order, so that two processes cannot each wait for the other.
    for game, history in sorted(ended, key=lambda pair: pair[0].embargo_id or 0):
        token_use.refresh_mark(game)
        result = result_of(game, history)
        if result.player_id is None:  # the guest may have signed in since the game was loaded
            players = Game.objects.filter(pk=game.pk).values_list("player", flat=True)
            result.player_id = players.first()
        result.save(force_insert=True)
        outcomes.store(game, outcomes.outcome_of(result, history))
        game_ended.send(sender=Game, ending=Ending(game, result, Change.ENDED))


def record_voiding(result: Result) -> None:
    """Sends `game_ended` for a result that the caller's transaction has voided or restored."""
    outcomes.store(result.game, {"voided": result.voided})
    change = Change.VOIDED if result.voided else Change.RESTORED
    game_ended.send(sender=Game, ending=Ending(result.game, result, change))


def result_of(game: Game, history: History) -> Result:
    """Returns the unsaved result that a finished game's history gives."""
    late = is_late(game, history.at_ms)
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
        assisted=history.assisted,
        late=late,
        finished_at=game.moment_at(history.at_ms),
        unranked_reason=unranked_reason(game, assisted=history.assisted, late=late) or "",
    )
