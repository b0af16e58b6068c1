"""Notices when the session behind an open socket has ended, in one sweep for the whole process."""

import asyncio
import logging
from collections.abc import Callable

from channels.db import database_sync_to_async
from django.db import Error

from accounts.sessions import Credentials, ended
from games.live.background import spawn

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 10.0

_watched: dict[Callable[[], None], Credentials] = {}
_sweeper: asyncio.Task[None] | None = None


def watch(credentials: Credentials, on_end: Callable[[], None]) -> None:
    global _sweeper
    _watched[on_end] = credentials
    if _sweeper is None or _sweeper.done():
        _sweeper = spawn(_sweep())


def forget(on_end: Callable[[], None]) -> None:
    _watched.pop(on_end, None)


async def _sweep() -> None:
    while _watched:
        await asyncio.sleep(SWEEP_SECONDS)
        try:
            over = await database_sync_to_async(ended)(set(_watched.values()))
        except Error as error:
            logger.warning("Could not check the sessions of open sockets: %s", error)
            continue
        for on_end, credentials in list(_watched.items()):
            if credentials in over:
                forget(on_end)
                on_end()
