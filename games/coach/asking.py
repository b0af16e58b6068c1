"""The solver as views and services use it: they wait for an answer, or are told to try again."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from accounts.visitors import Visitor
from core.limits import network_of
from core.refusals import Overloaded
from core.serving import visits
from core.serving.lanes import Lane
from games.refusals import SolverUnavailable
from games.solver.answers import SolverBusy, SolverFailed
from games.solver.workers.turns import Asker

T = TypeVar("T")

WAITING = Lane(at_once=48)
_WAIT_SECONDS = 20
_is_unhurried = ContextVar("is_unhurried", default=False)


@contextmanager
def without_hurry() -> Iterator[None]:
    """Waits for each answer however long it takes, for a command on a machine that may be busy."""
    token = _is_unhurried.set(True)
    try:
        yield
    finally:
        _is_unhurried.reset(token)


def asker_of(visitor: Visitor) -> Asker:
    """People who have never played are told apart only by their addresses."""
    address = network_of(visitor.address)
    return Asker(str(visitor.user_id or visitor.guest_id or address), address)


def answer(request: Callable[[], Future[T]]) -> T:
    """A search that is still queued is dropped if the client leaves."""
    try:
        search = request()
        try:
            if not search.done():
                either: list[Future[Any]] = [search, visits.current().gone]
                with visits.waiting_in(WAITING):
                    wait(either, None if _is_unhurried.get() else _WAIT_SECONDS, FIRST_COMPLETED)
            return search.result(0)
        finally:
            search.cancel()
    except (SolverBusy, SolverFailed, Overloaded, TimeoutError):
        raise SolverUnavailable from None
