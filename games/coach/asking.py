"""The solver as views and services use it: they wait for an answer, or are told to try again."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from accounts.visitors import Visitor
from core.database import release_connection
from core.limits import long_wait, network_of
from core.refusals import Overloaded
from games.engine.moves import parse_line
from games.models import Layout
from games.refusals import SolverUnavailable
from games.solver import pool
from games.solver.answers import Proof, SolverBusy, SolverFailed
from games.solver.workers.turns import Asker

T = TypeVar("T")

WAIT_SECONDS = 20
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
    """Returns the visitor as the solver's queue knows them.

    People who have never played are told apart only by their addresses.
    """
    address = network_of(visitor.address)
    return Asker(str(visitor.user_id or visitor.guest_id or address), address)


def answer(request: Callable[[], Future[T]]) -> T:
    """Makes the request and waits for its answer. Raises `SolverUnavailable` if none comes soon."""
    try:
        search = request()
        try:
            if search.done():
                return search.result()
            with long_wait():
                return search.result(None if _is_unhurried.get() else WAIT_SECONDS)
        finally:
            search.cancel()
    except (Overloaded, SolverBusy, SolverFailed, TimeoutError):
        raise SolverUnavailable from None


def await_proof(layout: Layout) -> Proof:
    """Waits for a solved layout's proof however long it takes, so only a job may call it."""
    release_connection()
    try:
        return pool.request_proof(layout.position, parse_line(layout.solution)).result()
    except (SolverBusy, SolverFailed):
        raise SolverUnavailable from None
