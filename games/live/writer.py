"""Group commit: one thread stores whatever commands are waiting, in one transaction.

There is no timer. While one batch is being flushed to disk the next one gathers, so a lone
command waits for nothing and a crowd shares the cost.
"""

import asyncio
import logging
import queue
import threading
import time
from contextlib import suppress
from functools import cache

from django.db import Error, IntegrityError, close_old_connections, connection

from core import metrics
from core.database import use_own_connection
from core.realtime.background import spawn
from games.play import log
from games.play.log import PendingEntry
from games.refusals import NotStored

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5  # less than a browser's, so that it hears why
_MAX_BATCH = 500
_IDLE_SECONDS = 2
_FAILURE_COUNTS_SECONDS = 10

_Outcome = Exception | None
_Waiting = tuple[PendingEntry, "asyncio.Future[None]"]

_unanswered: dict["asyncio.Future[None]", float] = {}  # when each was queued, oldest first
_watchdog: asyncio.Task[None] | None = None
_failing_until = 0.0


class Conflict(Exception):
    """A command that a constraint refused, usually because someone else has taken its `seq`."""


async def commit(pending: PendingEntry) -> None:
    """Returns once `pending` is durable. After `Unavailable` it may or may not be."""
    global _watchdog
    stored = asyncio.get_running_loop().create_future()
    _unanswered[stored] = time.monotonic()
    if _watchdog is None or _watchdog.done():
        _watchdog = spawn(_refuse_the_overdue())
    _queue().put((pending, stored))
    try:
        await stored
        metrics.MOVE_SECONDS.observe(time.monotonic() - _unanswered[stored])
    except NotStored:
        metrics.MOVES_NOT_STORED.inc()
        raise
    finally:
        del _unanswered[stored]


def is_failing() -> bool:
    """Returns whether the database has just refused commands, and has stored none since."""
    return time.monotonic() < _failing_until


async def _refuse_the_overdue() -> None:
    """Fails the commands that a silent database has not answered for `PATIENCE_SECONDS`.

    One timer serves them all, since a timer for each would add to the cost of every move.
    """
    while True:
        await asyncio.sleep(1)
        if not _unanswered:
            return
        cutoff = time.monotonic() - PATIENCE_SECONDS
        if overdue := [future for future, since in _unanswered.items() if since < cutoff]:
            logger.error("The database has not answered for %d commands.", len(overdue))
            _resolve(overdue, [NotStored() for _ in overdue])


@cache
def _queue() -> "queue.SimpleQueue[_Waiting]":
    """Returns the writer thread's queue, starting the thread on the first call."""
    waiting: queue.SimpleQueue[_Waiting] = queue.SimpleQueue()
    threading.Thread(target=_run, args=[waiting], name="log-writer", daemon=True).start()
    return waiting


def _run(waiting: "queue.SimpleQueue[_Waiting]") -> None:
    """Stores batch after batch, and hands the outcomes back to the event loop."""
    use_own_connection()
    while True:
        batch = [(pending, future) for pending, future in _next_batch(waiting) if not future.done()]
        if batch:
            outcomes = _store([pending for pending, _ in batch])
            futures = [future for _, future in batch]
            with suppress(RuntimeError):  # the loop has closed: the server is stopping
                futures[0].get_loop().call_soon_threadsafe(_resolve, futures, outcomes)


def _next_batch(waiting: "queue.SimpleQueue[_Waiting]") -> list[_Waiting]:
    """Waits for a command, and returns it with any others that are queued."""
    try:
        batch = [waiting.get(timeout=_IDLE_SECONDS)]
    except queue.Empty:
        batch = [waiting.get()]
        with suppress(Error):
            close_old_connections()  # an idle connection can die unnoticed, so have it checked
    while len(batch) < _MAX_BATCH and not waiting.empty():
        batch.append(waiting.get())
    return batch


def _store(batch: list[PendingEntry]) -> list[_Outcome]:
    """Stores a batch, and returns None or an exception for each of its commands."""
    global _failing_until
    try:
        log.append(batch)
    except Error as error:
        if not isinstance(error, IntegrityError):
            logger.error("Could not store %d commands: %s", len(batch), error)
            _failing_until = time.monotonic() + _FAILURE_COUNTS_SECONDS
            with suppress(Error):
                connection.close()
            return [NotStored() for _ in batch]
        failure: Exception = Conflict(error)
    except Exception:
        logger.exception("Could not store %d commands", len(batch))
        failure = NotStored()
    else:
        _failing_until = 0
        return [None] * len(batch)
    if len(batch) == 1:
        return [failure]
    # One by one, so that a command that cannot be stored does not fail the others with it.
    return [_store([pending])[0] for pending in batch]


def _resolve(futures: list["asyncio.Future[None]"], outcomes: list[_Outcome]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.done():
            continue
        if outcome:
            future.set_exception(outcome)
        else:
            future.set_result(None)
