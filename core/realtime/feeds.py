"""Something that many sockets of one process follow: read once, and told to all of them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, ClassVar, Self, cast

from django.core.exceptions import ObjectDoesNotExist

from core.realtime import pubsub
from core.realtime.background import logging_failure, spawn
from core.refusals import Refusal

# Called when the feed may have changed. It reads the feed itself, so it gets only the latest.
Member = Callable[[Any], Awaitable[None]]

REFRESH_SECONDS = 4.0
_BETWEEN_ROUNDS_SECONDS = 0.03
_MEMBERS_A_TURN = 8  # before players' commands get the event loop again


class Feed:
    """Lives while it has members. It reads the database now and then, in case news was lost."""

    _open: ClassVar[dict[tuple[type, str], "Feed"]] = {}

    def __init__(self, key: str) -> None:
        self.key = key
        self.members: dict[Member, None] = {}
        self._changed, self._stale = asyncio.Event(), asyncio.Event()
        self._subscriptions = pubsub.Subscriptions()
        self._tasks = [spawn(self._keep_fresh()), spawn(self._keep_telling())]

    @classmethod
    def join(cls, key: str, member: Member) -> Self:
        feed = cls._open.get((cls, key)) or cls._open.setdefault((cls, key), cls(key))
        feed.members[member] = None
        feed.mark_changed()
        return cast(Self, feed)

    def leave(self, member: Member) -> None:
        del self.members[member]
        if not self.members:
            self.close()

    def close(self) -> None:
        del self._open[type(self), self.key]
        self._subscriptions.cancel()
        for task in self._tasks:
            task.cancel()

    async def refresh(self) -> None:
        raise NotImplementedError

    def seconds_to_refresh(self) -> float:
        return REFRESH_SECONDS

    def mark_changed(self) -> None:
        self._changed.set()

    def mark_stale(self) -> None:
        self._stale.set()

    async def _keep_fresh(self) -> None:
        while True:
            self._stale.clear()
            seconds = REFRESH_SECONDS
            with logging_failure(self):
                with suppress(Refusal, ObjectDoesNotExist):  # an outage, or a deleted account
                    await self.refresh()
                seconds = self.seconds_to_refresh()
            await asyncio.sleep(_BETWEEN_ROUNDS_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._stale.wait()

    async def _keep_telling(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            for index, member in enumerate(list(self.members)):
                if index % _MEMBERS_A_TURN == 0:
                    await asyncio.sleep(0)
                with logging_failure(member):
                    await member(self)
            await asyncio.sleep(_BETWEEN_ROUNDS_SECONDS)
