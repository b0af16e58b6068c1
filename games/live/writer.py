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

_unanswered: dict["asyncio.Future[None]", float] = {}  # since when, oldest first
_watchdog: asyncio.Task[None] | None = None
_failing_until = 0.0


class Conflict(Exception):
    """A constraint refused it: as a rule, because someone else has taken this `seq`."""


async def commit(pending: PendingEntry) -> None:
    """Returns once `pending` is durable. After `Unavailable` it may or may not be."""
    global _watchdog
    stored = asyncio.get_running_loop().create_future()
    _unanswered[stored] = time.monotonic()
    if _watchdog is None or _watchdog.done():
        _watchdog = spawn(_refuse_the_overdue())
    _inbox().put((pending, stored))
    try:
        await stored
    finally:
        del _unanswered[stored]


def is_failing() -> bool:
    """Whether the database has just refused commands, and has stored none since."""
    return time.monotonic() < _failing_until


async def _refuse_the_overdue() -> None:
    """For a database that has gone silent. One timer serves all, since each would cost a move."""
    while True:
        await asyncio.sleep(1)
        if not _unanswered:
            return
        too_early = time.monotonic() - PATIENCE_SECONDS
        if overdue := [future for future, since in _unanswered.items() if since < too_early]:
            logger.error("The database has not answered for %d commands.", len(overdue))
            _announce(overdue, [NotStored() for _ in overdue])


@cache
def _inbox() -> "queue.SimpleQueue[_Waiting]":
    inbox: queue.SimpleQueue[_Waiting] = queue.SimpleQueue()
    threading.Thread(target=_run, args=[inbox], name="log-writer", daemon=True).start()
    return inbox


def _run(inbox: "queue.SimpleQueue[_Waiting]") -> None:
    use_own_connection()
    while True:
        if batch := [(it, future) for it, future in _next_batch(inbox) if not future.done()]:
            outcomes = _store([pending for pending, _ in batch])
            futures = [future for _, future in batch]
            with suppress(RuntimeError):  # the loop has closed: the server is stopping
                futures[0].get_loop().call_soon_threadsafe(_announce, futures, outcomes)


def _next_batch(inbox: "queue.SimpleQueue[_Waiting]") -> list[_Waiting]:
    try:
        batch = [inbox.get(timeout=_IDLE_SECONDS)]
    except queue.Empty:
        batch = [inbox.get()]
        with suppress(Error):
            close_old_connections()  # an idle connection can die unnoticed, so have it checked
    while len(batch) < _MAX_BATCH and not inbox.empty():
        batch.append(inbox.get())
    return batch


def _store(batch: list[PendingEntry]) -> list[_Outcome]:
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


def _announce(futures: list["asyncio.Future[None]"], outcomes: list[_Outcome]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.done():
            continue
        if outcome:
            future.set_exception(outcome)
        else:
            future.set_result(None)
