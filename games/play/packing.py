"""Packing the logs of games that are over, which take a fifteenth of the room of their rows."""

import time
from typing import Any

from django.db import connection

from core import jobs
from games.models import Game
from games.play import log
from games.play.endings import Change, Ending

_REST_SECONDS = 0.01  # SQLite has no queue for its lock, so moves need gaps in a backlog


def queue_packing(ending: Ending, **kwargs: Any) -> None:
    if ending.change is Change.ENDED:
        pack_log.enqueue(game_id=ending.game.pk)


@jobs.task("games.pack_log", "Pack finished games")
def pack_log(game_id: str) -> jobs.Store | None:
    """Replaces the rows of a finished game's log with one compressed value."""
    if connection.vendor == "sqlite":
        time.sleep(_REST_SECONDS)
    try:
        game = Game.objects.get(pk=game_id)
        packing = log.prepare_packing(game)
    except Game.DoesNotExist:  # deleted, with its player's account
        return None
    return (lambda: log.store_packing(game, packing)) if packing else None
