"""Group commit: one thread stores whatever commands are waiting, in one transaction.

There is no timer. While one batch is being flushed to disk the next one gathers, so a lone
command waits for nothing and a crowd shares the cost.
"""

import asyncio
import logging
import queue
import threading
from contextlib import suppress
from functools import cache

from django.db import Error, IntegrityError, connection

from games.play import log
from games.play.log import PendingEntry
from games.refusals import NotStored

logger = logging.getLogger(__name__)

_MAX_BATCH = 500
_IDLE_SECONDS = 2

_Outcome = Exception | None
_Waiting = tuple[PendingEntry, "asyncio.Future[None]"]


class Conflict(Exception):
    """A constraint refused it: as a rule, because someone else has taken this `seq`."""


async def commit(pending: PendingEntry) -> None:
    """Returns once `pending` is durable. After `Unavailable` it may or may not be."""
    stored = asyncio.get_running_loop().create_future()
    _inbox().put((pending, stored))
    await stored


@cache
def _inbox() -> "queue.SimpleQueue[_Waiting]":
    inbox: queue.SimpleQueue[_Waiting] = queue.SimpleQueue()
    threading.Thread(target=_run, args=[inbox], name="log-writer", daemon=True).start()
    return inbox


def _run(inbox: "queue.SimpleQueue[_Waiting]") -> None:
    while True:
        batch = _next_batch(inbox)
        outcomes = _store([pending for pending, _ in batch])
        futures = [future for _, future in batch]
        with suppress(RuntimeError):  # the loop has closed: the server is stopping
            futures[0].get_loop().call_soon_threadsafe(_announce, futures, outcomes)


def _next_batch(inbox: "queue.SimpleQueue[_Waiting]") -> list[_Waiting]:
    try:
        batch = [inbox.get(timeout=_IDLE_SECONDS)]
    except queue.Empty:
        _disconnect()  # an idle connection can die unnoticed; the pool checks a new one
        batch = [inbox.get()]
    while len(batch) < _MAX_BATCH and not inbox.empty():
        batch.append(inbox.get())
    return batch


def _store(batch: list[PendingEntry]) -> list[_Outcome]:
    try:
        log.append(batch)
    except Error as error:
        if not isinstance(error, IntegrityError):
            logger.error("Could not store %d commands: %s", len(batch), error)
            _disconnect()
            return [NotStored() for _ in batch]
        failure: Exception = Conflict(error)
    except Exception:
        logger.exception("Could not store %d commands", len(batch))
        failure = NotStored()
    else:
        return [None] * len(batch)
    if len(batch) == 1:
        return [failure]
    # One by one, so that a command that cannot be stored does not fail the others with it.
    return [_store([pending])[0] for pending in batch]


def _announce(futures: list["asyncio.Future[None]"], outcomes: list[_Outcome]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.cancelled():
            continue
        if outcome:
            future.set_exception(outcome)
        else:
            future.set_result(None)


def _disconnect() -> None:
    with suppress(Error):
        connection.close()
