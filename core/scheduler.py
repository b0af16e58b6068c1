"""The worker's scheduler: it starts periodic tasks, and the jobs that are due.

It waits on the event loop, and hands each run to a thread. A task has one run at a time in a
process, so a slow one holds up no other.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db import Error, close_old_connections
from django.utils import timezone

from core import jobs
from core.realtime import pubsub
from core.realtime.queries import query
from core.refusals import Unavailable

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
# A new job wakes the scheduler at once. This is for when that message is lost.
POLL_SECONDS = 5
_REST_SECONDS = 0.1  # so that a burst of jobs costs one look at the queue
_MOST_THREADS = 6


@dataclass(frozen=True)
class Record:
    """How a task has gone in one process. Times are seconds since 1970."""

    label: str
    interval: float | None = None  # None if jobs start it
    running_since: float | None = None
    ended_at: float | None = None
    seconds: float = 0
    error: str = ""  # only its class, since a message may quote a password


periodic: dict[str, tuple[float, Callable[[], object]]] = {}
_records: dict[str, Record] = {}


def every(seconds: float, function: Callable[[], object], label: str) -> None:
    """Registers a periodic task, from an app's `ready`. Staff see `label` in the overview.

    Every worker runs it, so it has to be safe in several processes at once.
    """
    periodic[label] = (seconds, function)
    _records[label] = Record(label, seconds)


def records() -> list[Record]:
    return list(_records.values())


def run(label: str, function: Callable[[], object]) -> None:
    """Runs a task once, and records how that went."""
    record, began, failure = _records.get(label, Record(label)), time.time(), ""
    _records[label] = replace(record, running_since=began)
    try:
        function()
    except (Error, Unavailable) as error:
        failure = type(error).__name__
        logger.warning("%r will be tried again: %s", label, error)
    except Exception as error:
        failure = type(error).__name__
        logger.exception("%r failed", label)
    now = time.time()
    _records[label] = replace(record, ended_at=now, seconds=now - began, error=failure)


class Scheduler:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "task")
        self._running: set[str] = set()
        self._wake = asyncio.Event()

    async def run_for_ever(self) -> None:
        pubsub.Subscriptions().add(jobs.TOPIC, lambda message: self._wake.set())
        repeating = (self._repeat(label, *task) for label, task in periodic.items())
        await asyncio.gather(self._watch_jobs(), *repeating)

    async def _repeat(self, label: str, seconds: float, function: Callable[[], object]) -> None:
        while True:
            await self._start(label, function)
            await asyncio.sleep(seconds)

    async def _watch_jobs(self) -> None:
        while True:
            self._wake.clear()
            waits: list[float] = [POLL_SECONDS]
            with suppress(Unavailable):
                await query(jobs.renew_claims)
                for task, due_at in await query(jobs.next_due):
                    if (wait := (due_at - timezone.now()).total_seconds()) > 0:
                        waits.append(wait)
                    elif task.label not in self._running:
                        self._running.add(task.label)
                        ran = self._start(task.label, task.run_due)
                        ran.add_done_callback(lambda _, label=task.label: self._has_ended(label))  # type: ignore[misc]
            await asyncio.sleep(_REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), min(waits))

    def _has_ended(self, label: str) -> None:
        self._running.discard(label)
        if not _records[label].error:  # or an outage would be tried ten times a second
            self._wake.set()

    def _start(self, label: str, function: Callable[[], object]) -> asyncio.Future[None]:
        def in_a_thread() -> None:
            try:
                run(label, function)
            finally:
                close_old_connections()

        return asyncio.wrap_future(self._threads.submit(in_a_thread))
