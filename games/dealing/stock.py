"""Winnable deals that are found ahead of time, so that starting a game does not wait for one."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from games.coach.asking import answer
from games.engine.position import Position
from games.engine.variants import OFFERED, Variant
from games.refusals import NotOffered
from games.solver import pool
from games.solver.answers import Difficulty
from games.solver.workers.turns import Asker, Priority

Deal = TypeVar("Deal")


class Shelf(NamedTuple):
    variant: Variant
    difficulty: Difficulty | None = None  # None for any, each as likely as it is in a shuffle


class Stock(Generic[Deal]):
    """Each process has its own, in memory. Only the shelves that are taken from are kept full."""

    def __init__(self, find: Callable[[Shelf], Sequence[Deal]], *, depth: int) -> None:
        """`find` does a little searching, and may come back with nothing."""
        self._find, self._depth = find, depth
        self._shelves: defaultdict[Shelf, deque[Deal]] = defaultdict(deque)
        self._in_demand: set[Shelf] = set()

    def take(self, shelf: Shelf) -> Deal | None:
        require_offered(shelf.variant)
        self._in_demand.add(shelf)
        try:
            return self._shelves[shelf].popleft()
        except IndexError:
            return None

    def refill(self) -> None:
        """In turns, so that a shelf that is slow to fill starves no other."""
        while low := [it for it in list(self._in_demand) if len(self._shelves[it]) < self._depth]:
            for shelf in low:
                self._shelves[shelf] += self._find(shelf)

    def fill_one_of(self, shelves: Sequence[Shelf]) -> None:
        """Puts something on the first that is empty."""
        for shelf in shelves:
            if not self._shelves[shelf]:
                while not self._shelves[shelf]:
                    self._shelves[shelf] += self._find(shelf)
                return


def require_offered(variant: Variant) -> Variant:
    if variant not in OFFERED:
        raise NotOffered(variant=str(variant), offered=", ".join(map(str, OFFERED)))
    return variant


def rate_for(
    shelf: Shelf, positions: Sequence[Position], asker: Asker, priority: Priority
) -> dict[int, Difficulty]:
    """The difficulty of each position that belongs on the shelf, by its index."""
    rated = answer(lambda: pool.request_rating(positions, asker=asker, priority=priority))
    return {at: it for at, it in enumerate(rated) if it and shelf.difficulty in (None, it)}
