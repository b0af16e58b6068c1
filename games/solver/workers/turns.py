"""Whose search goes next."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, TypeVar

from games.solver.answers import SolverBusy
from games.solver.workers.child import Request

T = TypeVar("T")

MOST_FOR_A_PLAYER = 4  # waiting, at each priority
MOST_FOR_AN_ADDRESS = 32  # half the queue


class Priority(IntEnum):
    """Served in the order in which they are written. The numbers are only names."""

    PLAYER_WAITING = 0
    DEALING = 2
    BACKGROUND = 1


class Asker(NamedTuple):
    """Whom a search is for. Without a player, it is the site's own and has no limit."""

    player: str = ""
    address: str = ""


NOBODY = Asker()


class Load(NamedTuple):
    searching: int = 0
    for_players: int = 0  # queued, with somebody waiting for the answer
    for_later: int = 0  # the rest of the queue


class Search(Future[T]):
    def __init__(self) -> None:
        super().__init__()
        self.started: Future[None] = Future()  # done once it has left the queue
        self.started.set_running_or_notify_cancel()  # so that no waiter can cancel it


@dataclass(eq=False)
class Job:
    request: Request
    priority: Priority
    asker: Asker
    recall: Callable[[], Any]  # the answer if it is known already, or else None
    search: Search[Any]


class Turns:
    """By priority, then addresses in turn, then their players in turn. It needs an outside lock."""

    def __init__(self, workers: int, max_waiting: int) -> None:
        self._max_waiting = max_waiting
        self._most_background = max(workers - 1, 1)  # one worker is kept for people who wait
        self._waiting: list[Job] = []
        self._running: set[Job] = set()
        self._served: dict[Asker | str, int] = {}  # when each player and address last was
        self._clock = count(1)

    def add(self, job: Job) -> None:
        """Each priority has its own bounds, so background work never bars a hint."""
        self._drop_cancelled()
        askers = Counter(it.asker for it in self._waiting if it.priority is job.priority)
        neighbours = sum(n for it, n in askers.items() if it.address == job.asker.address)
        if askers.total() >= self._max_waiting or (
            job.asker.player
            and (askers[job.asker] >= MOST_FOR_A_PLAYER or neighbours >= MOST_FOR_AN_ADDRESS)
        ):
            raise SolverBusy("The solver is busy. Try again in a moment.")
        self._waiting.append(job)

    def take(self) -> Job | None:
        """Call `finish` on it afterwards."""
        self._drop_cancelled()
        if job := min(filter(self._may_run, self._waiting), key=self._place, default=None):
            self._waiting.remove(job)
            self._running.add(job)
            self._served[job.asker] = self._served[job.asker.address] = next(self._clock)
        return job

    def finish(self, job: Job) -> None:
        self._running.remove(job)
        if len(self._served) > 10_000:
            self._served.clear()

    def load(self) -> Load:
        queued = [it.priority for it in self._waiting if not it.search.cancelled()]
        urgent = queued.count(Priority.PLAYER_WAITING)
        return Load(len(self._running), urgent, len(queued) - urgent)

    def _may_run(self, job: Job) -> bool:
        if job.asker.player and any(it.asker.player == job.asker.player for it in self._running):
            return False
        background = sum(it.priority is Priority.BACKGROUND for it in self._running)
        return job.priority is not Priority.BACKGROUND or background < self._most_background

    def _place(self, job: Job) -> tuple[int, int, int]:
        last_served = (self._served.get(job.asker.address, 0), self._served.get(job.asker, 0))
        return (list(Priority).index(job.priority), *last_served)

    def _drop_cancelled(self) -> None:
        for job in [it for it in self._waiting if it.search.cancelled()]:
            self._waiting.remove(job)
            job.search.set_running_or_notify_cancel()
