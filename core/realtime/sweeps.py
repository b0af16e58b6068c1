"""Checking again, every few seconds, something that was true when a socket opened."""

import asyncio
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from core.realtime.background import logging_failure, spawn
from core.realtime.queries import query
from core.refusals import Unavailable

Claim = TypeVar("Claim", bound=Hashable)
Cause = TypeVar("Cause")


class Sweep(Generic[Claim, Cause]):
    """A periodic check of all a process's sockets at once, so that a crowd costs few queries.

    Each socket has a claim, such as "this session is signed in". `find_lapsed` runs in a thread,
    may read the database, and maps the claims that no longer hold to their causes.
    """

    def __init__(
        self, seconds: float, find_lapsed: Callable[[set[Claim]], Mapping[Claim, Cause]]
    ) -> None:
        self.seconds, self._find_lapsed = seconds, find_lapsed
        self._claims: dict[Callable[[Cause], None], Claim] = {}
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def checking(self, claim: Claim, on_lapse: Callable[[Cause], None]) -> Iterator[None]:
        """Checks `claim` until the block ends, and calls `on_lapse` each time it does not hold."""
        self._claims[on_lapse] = claim
        if self._task is None or self._task.done():
            self._task = spawn(self._run())
        try:
            yield
        finally:
            del self._claims[on_lapse]

    async def _run(self) -> None:
        while self._claims:
            await asyncio.sleep(self.seconds)
            with logging_failure(self._find_lapsed), suppress(Unavailable):
                await self._check()

    async def _check(self) -> None:
        asked = dict(self._claims)
        lapsed = await query(self._find_lapsed, set(asked.values()))
        for on_lapse, claim in asked.items():
            if claim in lapsed and on_lapse in self._claims:
                with logging_failure(on_lapse):
                    on_lapse(lapsed[claim])
