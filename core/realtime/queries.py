"""Reading the database from a socket, on threads and connections that pages cannot use up."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, close_old_connections

from core.database import use_own_connection
from core.refusals import Unavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

QUICK_THREADS = ThreadPoolExecutor(2, "socket-query", initializer=use_own_connection)
LONG_THREADS = ThreadPoolExecutor(1, "long-socket-query", initializer=use_own_connection)
_ANSWER_SECONDS = 15


async def query(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls `read` in a thread, as `database_sync_to_async` would, but with a time limit.

    It raises `Unavailable` while the database is down, or silent.
    """
    return await _ask(QUICK_THREADS, partial(read, *args, **kwargs))


async def long_query(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Does the same in a thread for slow reads, so that they hold up no other socket."""
    return await _ask(LONG_THREADS, partial(read, *args, **kwargs))


async def _ask(threads: ThreadPoolExecutor, read: Callable[[], T]) -> T:
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            return await asyncio.wrap_future(threads.submit(_on_a_sound_connection, read))
    except (Error, TimeoutError) as error:
        logger.error("The database is unavailable: %s", str(error) or "it does not answer")
        raise Unavailable from None


def _on_a_sound_connection(read: Callable[[], T]) -> T:
    close_old_connections()
    return read()
