"""Asking again, every few seconds, a question that was answered when a socket opened."""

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
    """Checks the claims of all a process's sockets at once, so that a crowd costs few queries."""

    def __init__(
        self, seconds: float, find_lapsed: Callable[[set[Claim]], Mapping[Claim, Cause]]
    ) -> None:
        """`find_lapsed` may read the database. It gives the claims that no longer hold, and why."""
        self._seconds, self._find_lapsed = seconds, find_lapsed
        self._claims: dict[Callable[[Cause], None], Claim] = {}
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def checking(self, claim: Claim, on_lapse: Callable[[Cause], None]) -> Iterator[None]:
        self._claims[on_lapse] = claim
        if self._task is None or self._task.done():
            self._task = spawn(self._run())
        try:
            yield
        finally:
            self._claims.pop(on_lapse, None)

    async def _run(self) -> None:
        while self._claims:
            await asyncio.sleep(self._seconds)
            with logging_failure(self._find_lapsed), suppress(Unavailable):
                await self._check()

    async def _check(self) -> None:
        asked = dict(self._claims)
        lapsed = await query(self._find_lapsed, set(asked.values()))
        for on_lapse, claim in asked.items():
            if claim in lapsed and self._claims.pop(on_lapse, None):
                with logging_failure(on_lapse):
                    on_lapse(lapsed[claim])
