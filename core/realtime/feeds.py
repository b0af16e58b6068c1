"""Feeds: state that a process reads once, and passes to all its sockets that follow it."""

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
    """The state of one thing, such as a game or a room, kept for as long as it has members.

    A subclass reads it in `refresh`. That is called after `mark_stale`, and every few seconds in
    case a message was lost.
    """

    _open: ClassVar[dict[tuple[type, str], "Feed"]] = {}

    def __init__(self, key: str) -> None:
        self.key = key
        self.members: dict[Member, None] = {}
        self._changed, self._stale = asyncio.Event(), asyncio.Event()
        self._subscriptions = pubsub.Subscriptions()
        self._tasks = [spawn(self._refresh_for_ever()), spawn(self._notify_for_ever())]

    @classmethod
    def join(cls, key: str, member: Member) -> Self:
        """Adds a member to this process's feed for `key`, which is opened if there is none."""
        feed = cls._open.get((cls, key)) or cls._open.setdefault((cls, key), cls(key))
        feed.members[member] = None
        feed.mark_changed()
        return cast(Self, feed)

    def leave(self, member: Member) -> None:
        """Removes a member, and closes the feed if it was the last."""
        del self.members[member]
        if not self.members:
            self.close()

    def close(self) -> None:
        del self._open[type(self), self.key]
        self._subscriptions.cancel()
        for task in self._tasks:
            task.cancel()

    async def refresh(self) -> None:
        """Reads the state again, and calls `mark_changed` if the members should hear of it."""
        raise NotImplementedError

    def seconds_to_refresh(self) -> float:
        return REFRESH_SECONDS

    def mark_changed(self) -> None:
        """Has every member called soon."""
        self._changed.set()

    def mark_stale(self) -> None:
        """Has `refresh` called soon."""
        self._stale.set()

    async def _refresh_for_ever(self) -> None:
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

    async def _notify_for_ever(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            for index, member in enumerate(list(self.members)):
                if index % _MEMBERS_A_TURN == 0:
                    await asyncio.sleep(0)
                with logging_failure(member):
                    await member(self)
            await asyncio.sleep(_BETWEEN_ROUNDS_SECONDS)
