"""The worker's scheduler: it starts periodic tasks, and the jobs that are due.

It waits on the event loop, and hands each run to a thread. A task has one run at a time in a
process, and never waits for a thread, so a slow one holds up no other.
"""

import asyncio
import datetime as dt
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from django.db import Error, close_old_connections, connections
from django.utils import timezone

from core import jobs, metrics
from core.realtime import pubsub
from core.realtime.background import logging_failure, spawn
from core.refusals import Unavailable

logger = logging.getLogger(__name__)

T = TypeVar("T")

MINUTE, HOUR = 60, 3600
# A new job wakes the scheduler at once. This is for when that message is lost.
POLL_SECONDS = 5
_REST_SECONDS = 0.1  # so that a burst of jobs costs one look at the queue
_SPARE_THREADS = 2


@dataclass(frozen=True)
class Record:
    """The last run of a task in one process. Times are seconds since 1970."""

    label: str
    interval: float | None = None  # None if jobs start it
    running_since: float | None = None
    ended_at: float | None = None
    seconds: float = 0
    error: str = ""  # only its class, since a message may quote a password


periodic: dict[str, tuple[float, Callable[[], object]]] = {}
records: dict[str, Record] = {}
is_running = False  # in this process


def every(seconds: float, function: Callable[[], object], label: str) -> None:
    """Registers a periodic task, from an app's `ready`. Staff see `label` in the overview.

    Every worker runs it, so it has to be safe in several processes at once.
    """
    periodic[label] = (seconds, function)
    records[label] = Record(label, seconds)


def run(label: str, function: Callable[[], object]) -> None:
    """Runs a task once, and records how that went."""
    record = records.get(label, Record(label))
    began = time.time()
    records[label] = replace(record, running_since=began)
    failure = ""
    try:
        function()
    except (Error, Unavailable) as error:
        failure = type(error).__name__
        logger.warning("%r will be tried again: %s", label, error)
    except Exception as error:
        failure = type(error).__name__
        logger.exception("%r failed", label)
    now = time.time()
    records[label] = replace(record, ended_at=now, seconds=now - began, error=failure)
    metrics.TASK_RUNS.labels(label, "failed" if failure else "done").inc()


class Scheduler:
    """The loop that runs a worker's tasks."""

    def __init__(self) -> None:
        self._spare_threads: list[ThreadPoolExecutor] = []
        self._busy_tasks: set[str] = set()
        self._wake = asyncio.Event()

    async def run_for_ever(self) -> None:
        global is_running
        subscriptions = pubsub.Subscriptions()
        subscriptions.add(jobs.TOPIC, lambda message: self._wake.set())
        repeating = (self._repeat(label, *task) for label, task in periodic.items())
        is_running = True
        try:
            await asyncio.gather(self._watch_jobs(), *repeating)
        finally:
            is_running = False
            subscriptions.cancel()

    async def _repeat(self, label: str, seconds: float, function: Callable[[], object]) -> None:
        while True:
            await self._in_a_thread(lambda: run(label, function))
            await asyncio.sleep(seconds)

    async def _watch_jobs(self) -> None:
        while True:
            self._wake.clear()
            wait: float = POLL_SECONDS
            with logging_failure("The job queue"):
                wait = await self._start_due_jobs()
            await asyncio.sleep(_REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), wait - _REST_SECONDS)

    async def _start_due_jobs(self) -> float:
        """Starts each idle task that has a job due. Returns the seconds until the next look."""
        idle = jobs.tasks.keys() - self._busy_tasks
        waits: list[float] = [POLL_SECONDS]
        first_jobs = await self._in_a_thread(lambda: _read_queue(idle))
        for name, due_at in first_jobs.items():
            wait = (due_at - timezone.now()).total_seconds()
            if wait > 0:
                waits.append(wait)
            else:
                self._busy_tasks.add(name)
                spawn(self._run_jobs(jobs.tasks[name]))
        return min(waits)

    async def _run_jobs(self, task: jobs.Task) -> None:
        try:
            await self._in_a_thread(lambda: run(task.label, task.run_due))
        finally:
            self._busy_tasks.discard(task.name)
        if not records[task.label].error:  # or an outage would be tried ten times a second
            self._wake.set()

    async def _in_a_thread(self, function: Callable[[], T]) -> T:
        """Calls `function` in the thread that was last used, or in a new one if all are busy.

        One shared pool would keep every thread that it ever needed, each with a connection.
        """
        thread = self._spare_threads.pop() if self._spare_threads else ThreadPoolExecutor(1, "task")
        try:
            return await asyncio.wrap_future(thread.submit(function))
        finally:
            if len(self._spare_threads) < _SPARE_THREADS:
                thread.submit(close_old_connections)
                self._spare_threads.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)


def _read_queue(names: set[str]) -> dict[str, dt.datetime]:
    """Renews this process's claims, and returns the time at which each of these tasks is due."""
    try:
        jobs.renew_claims()
        return jobs.next_due(names)
    except Error as error:
        logger.warning("The job queue cannot be read: %s", error)
        return {}
