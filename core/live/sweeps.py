"""Asking again, every few seconds, a question that was answered when a socket opened."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from core.live.background import spawn
from core.live.queries import query
from core.refusals import Unavailable

logger = logging.getLogger(__name__)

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
            try:
                await self._check()
            except Unavailable:
                continue
            except Exception:  # ending the task would leave every socket unchecked
                logger.exception("Open sockets could not be checked")

    async def _check(self) -> None:
        asked = dict(self._claims)
        lapsed = await query(self._find_lapsed, set(asked.values()))
        for on_lapse, claim in asked.items():
            if claim in lapsed and self._claims.pop(on_lapse, None):
                on_lapse(lapsed[claim])
