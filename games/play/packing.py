"""Packing the logs of games that are over, which take a fifteenth of the room of their rows."""

import time

from games.play import log
from games.play.endings import Change, Ending
from games.play.follow_ups import Task
from games.play.log import Packing

_BACKLOG_REST_SECONDS = 0.01  # SQLite has no queue for its lock, so moves need the gaps


def _prepare(ending: Ending) -> Packing | None:
    return log.prepare_packing(ending.game)


def _prepare_gently(ending: Ending) -> Packing | None:
    time.sleep(_BACKLOG_REST_SECONDS)
    return _prepare(ending)


def _store(ending: Ending, packing: Packing | None) -> None:
    if packing:
        log.store_packing(ending.game, packing)


PACKING = Task("packing", lambda ending: ending.change is Change.ENDED, _prepare, _store)
# A migration queues the games that ended before logs were packed. New ones do not wait for them.
BACKLOG = Task("packing_backlog", lambda ending: False, _prepare_gently, _store)
