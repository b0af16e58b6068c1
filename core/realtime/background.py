"""Tasks on the event loop that nobody waits for, and whose failures are only logged."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from contextvars import Context
from typing import Any

logger = logging.getLogger(__name__)

# The event loop holds only weak references to its tasks.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a coroutine as a task, keeps it alive until it ends, and logs its failure.

    It has no language: it may outlive the socket that starts it, and serve others.
    """
    task = asyncio.create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_finish)
    return task


@contextmanager
def logging_failure(culprit: object) -> Iterator[None]:
    """Logs an exception and goes on, for a step of a loop that others depend on."""
    try:
        yield
    except Exception:
        logger.exception("%r failed", culprit)


def _finish(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("%s failed", task.get_coro(), exc_info=task.exception())
