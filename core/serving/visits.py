"""The request that this thread is serving, and the lane in which it has its turn.

A request that is about to wait, or to do long work, changes lanes, so that the pages behind it go
on. Outside a request there is no lane to change.
"""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db import connection

from core.database import release_connection
from core.refusals import Overloaded
from core.serving.lanes import Lane, Turn

# Python runs one thread at a time, so more than one at once would only slow the others.
LONG_WORK = Lane(at_once=1, most_waiting=16, patience=20)


@dataclass
class Visit:
    address: str = ""
    may_lag: bool = False  # whether it may be shown what was read half a second ago
    is_behind_its_own: bool = False  # others from its address were waiting when it came
    lane: Lane | None = None
    turn: Turn | None = None
    arrived_at: float = field(default_factory=time.monotonic)
    gone: Future[None] = field(default_factory=Future)  # done if the client stops waiting

    @contextmanager
    def being_served(self) -> Iterator[None]:
        """It has its turn in `lane` already, and gives it back at the end."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)
            self.leave_lane()

    def leave_lane(self) -> None:
        if self.lane and self.turn:
            self.lane.leave(self.turn)
        self.lane = self.turn = None


_current: ContextVar[Visit] = ContextVar("visit")


def current() -> Visit:
    return _current.get(None) or Visit()


def seconds_waited() -> float:
    """Through no doing of its own address."""
    visit = _current.get(None)
    return time.monotonic() - visit.arrived_at if visit and not visit.is_behind_its_own else 0


def change_lane(lane: Lane) -> None:
    """For the rest of the request. Raises `Overloaded` if that lane is full."""
    visit = _current.get(None)
    # Waiting inside a transaction would hold its locks for longer than the work does.
    if not visit or visit.lane is lane or connection.in_atomic_block:
        return
    turn = lane.ask(visit.address, urgent=True)
    if turn.done():
        turn.result()  # a refusal leaves it where it was
    release_connection()
    visit.leave_lane()
    lane.wait(turn)
    visit.lane, visit.turn = lane, turn


@contextmanager
def waiting_in(lane: Lane) -> Iterator[None]:
    """Holds no connection meanwhile, and no turn but one in `lane`."""
    before = current().lane
    release_connection()
    try:
        change_lane(lane)
        yield
    finally:
        if before:
            with suppress(Overloaded):  # what it waited for must not be thrown away
                change_lane(before)
