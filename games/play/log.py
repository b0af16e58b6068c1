"""Appending to the logs of games. All play goes through `append`."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from django.db import transaction

from games.engine.commands import Entry
from games.engine.history import History
from games.models import Command, Game, Result
from games.models.command import ROWS_A_STATEMENT
from games.play.ranking import is_late, unranked_reason


class Write(NamedTuple):
    """A judged command, and the game as it will be once that is stored."""

    game: Game
    entry: Entry
    history: History


def append(writes: Sequence[Write]) -> None:
    """All or none. Raises `IntegrityError` if one's `seq` is taken or its game is gone."""
    endings = [write for write in writes if write.history.is_over]
    # One statement is a transaction already, and saves two trips to the database.
    with transaction.atomic() if endings or len(writes) > ROWS_A_STATEMENT else nullcontext():
        Command.objects.insert([(game.pk, history.seq, entry) for game, entry, history in writes])
        for game, _, history in endings:
            record_result(game, history)


def record_result(game: Game, history: History) -> None:
    result = result_of(game, history)
    if result.player_id is None:  # the guest may have signed in since the game was loaded
        result.player_id = Game.objects.filter(pk=game.pk).values_list("player", flat=True).first()
    result.save(force_insert=True)


def result_of(game: Game, history: History) -> Result:
    late = is_late(game, history.at_ms)
    return Result(
        game_id=game.pk,
        player_id=game.player_id,
        kind=game.kind,
        deal=game.layout.number,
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
