"""The solver as views and services use it: they wait for an answer, or are told to try again."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from games.refusals import SolverUnavailable
from games.solver.answers import SolverBusy, SolverFailed

T = TypeVar("T")

_WAIT_SECONDS = 20


def answer(request: Callable[[], Future[T]]) -> T:
    try:
        future = request()
        return future.result(_WAIT_SECONDS)
    except TimeoutError:
        future.cancel()
        raise SolverUnavailable from None
    except (SolverBusy, SolverFailed):
        raise SolverUnavailable from None
