"""Secret shuffles for duels, found ahead of time so that a crowd does not wait for the solver.

The stock is far deeper than that of other contests, so par comes from a hint's quicker search.
"""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from games.coach.asking import answer
from games.engine.deals import seeded_deal
from games.engine.moves import Line
from games.engine.position import Position
from games.models import Layout
from games.solver import pool
from games.solver.answers import Solution, Verdict
from games.solver.workers.turns import NOBODY, Asker, Priority

DEPTH = 240
_A_SEARCH = 4


class Deal(NamedTuple):
    position: Position
    short_win: Line
    long_win: Line

    def as_layout(self) -> Layout:
        """Not saved."""
        layout = Layout.of(self.position)
        layout.note_solution(Solution(Verdict.WINNABLE, self.short_win))
        return layout


_stock: deque[Deal] = deque()
_is_in_demand = False


@contextmanager
def reserved(asker: Asker = NOBODY) -> Iterator[Callable[[], Deal]]:
    """Sets a deal aside, for use under a lock. It goes back unless the function given is called."""
    spare = [take(asker)]
    try:
        yield spare.pop
    finally:
        _stock.extendleft(spare)


def take(asker: Asker = NOBODY) -> Deal:
    """Waits for the solver if the stock has run out, so never call it under a lock."""
    global _is_in_demand
    _is_in_demand = True
    while True:
        with suppress(IndexError):
            return _stock.popleft()
        _find(1, asker, Priority.DEALING)


def restock() -> None:
    """A little at a time, to keep a start-up light, and faster while duels are being dealt."""
    global _is_in_demand
    searches, _is_in_demand = 8 if _is_in_demand else 1, False
    for _ in range(searches):
        if len(_stock) < DEPTH:
            _find(_A_SEARCH, NOBODY, Priority.BACKGROUND)


def _find(count: int, asker: Asker, priority: Priority) -> None:
    shuffles = [seeded_deal(secrets.token_bytes()) for _ in range(count)]
    found = answer(lambda: pool.request_two_wins(shuffles, asker=asker, priority=priority))
    _stock.extend(Deal(it, *wins) for it, wins in zip(shuffles, found, strict=True) if wins)
