"""The solver's queue, which decides whose search goes next."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count
from typing import Any, NamedTuple, TypeVar

from games.solver.answers import SolverBusy
from games.solver.workers.child import Call

T = TypeVar("T")

MOST_FOR_A_PLAYER = 4  # waiting, at each priority
MOST_FOR_AN_ADDRESS = 32  # half the queue


class Priority(IntEnum):
    """How urgent a request is. The lowest is served first."""

    PLAYER_WAITING = auto()
    DEALING = auto()
    ANALYSIS = auto()
    BACKGROUND = auto()
    SPARE_TIME = auto()
    PROOF = auto()


_OFTEN_PAUSING = {Priority.ANALYSIS, Priority.PROOF}  # many times a second


class Asker(NamedTuple):
    """The player whom a search is for. With none, it is the site's own and has no limit."""

    player: str = ""
    address: str = ""


NOBODY = Asker()


class Load(NamedTuple):
    """The numbers of requests that are running and queued."""

    searching: int = 0
    for_players: int = 0  # queued, with somebody waiting for the answer
    for_later: int = 0  # the rest of the queue


class Search(Future[T]):
    """The future of a request's answer."""

    def __init__(self) -> None:
        super().__init__()
        self.started: Future[None] = Future()  # done once it has left the queue
        self.started.set_running_or_notify_cancel()  # so that no waiter can cancel it


@dataclass(eq=False)
class Request:
    """A call for a worker to make, with what decides its turn."""

    call: Call
    priority: Priority
    asker: Asker
    recall: Callable[[], Any]  # the answer if it is known already, or else None
    search: Search[Any]


class Turns:
    """A queue that serves by priority, then addresses in turn, then their players in turn.

    Its caller holds a lock.
    """

    def __init__(self, workers: int, max_waiting: int) -> None:
        self._workers, self._max_waiting = workers, max_waiting
        self._most_background = max(workers - 1, 1)  # one worker is kept for people who wait
        self._waiting: list[Request] = []
        self._running: set[Request] = set()  # paused ones too
        self._served: dict[Asker | str, int] = {}  # when each player and address last was
        self._clock = count(1)

    def add(self, request: Request) -> None:
        """Queues a request, or raises `SolverBusy`.

        Each priority has its own bounds, so background work never bars a hint.
        """
        self._drop_cancelled()
        asker = request.asker
        queued = [other.asker for other in self._waiting if other.priority is request.priority]
        neighbours = sum(other.address == asker.address for other in queued)
        has_too_many = queued.count(asker) >= MOST_FOR_A_PLAYER or neighbours >= MOST_FOR_AN_ADDRESS
        if len(queued) >= self._max_waiting or (asker.player and has_too_many):
            raise SolverBusy("The solver is busy. Try again in a moment.")
        self._waiting.append(request)

    def take(self, paused: Request | None = None) -> Request | None:
        """Returns the next request that may run, which must later be passed to `finish`.

        With `paused`, returns only one that is more urgent, to run in its place for a while.
        """
        self._drop_cancelled()
        running = self._running - {paused}
        ready = [request for request in self._waiting if self._may_run(request, running)]
        request = min(ready, key=self._place, default=None)
        if not request or (paused and request.priority >= paused.priority):
            return None
        self._waiting.remove(request)
        self._running.add(request)
        self._served[request.asker] = self._served[request.asker.address] = next(self._clock)
        return request

    def finish(self, request: Request) -> None:
        self._running.remove(request)
        if len(self._served) > 10_000:
            self._served.clear()

    @property
    def is_about_to_give_way(self) -> bool:
        """Whether all that is running will pause within moments, for a request that is waiting."""
        # One that has been answered is about to finish, and its asker may have asked again.
        running = {request.priority for request in self._running if not request.search.done()}
        if not running or running - _OFTEN_PAUSING:
            return False
        return any(request.priority < min(running) for request in self._waiting)

    def load(self) -> Load:
        queued = [request.priority for request in self._waiting if not request.search.cancelled()]
        urgent = queued.count(Priority.PLAYER_WAITING)
        return Load(min(len(self._running), self._workers), urgent, len(queued) - urgent)

    def _may_run(self, request: Request, running: set[Request]) -> bool:
        """Returns whether its player has no search running, and background work has room."""
        player = request.asker.player
        if player and any(other.asker.player == player for other in running):
            return False
        background = sum(other.priority >= Priority.BACKGROUND for other in running)
        return request.priority < Priority.BACKGROUND or background < self._most_background

    def _place(self, request: Request) -> tuple[int, int, int]:
        """Returns a key that sorts the next request first."""
        asker = request.asker
        return request.priority, self._served.get(asker.address, 0), self._served.get(asker, 0)

    def _drop_cancelled(self) -> None:
        cancelled = [request for request in self._waiting if request.search.cancelled()]
        for request in cancelled:
            self._waiting.remove(request)
            request.search.set_running_or_notify_cancel()
