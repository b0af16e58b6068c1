"""The solver as views and services use it: they wait for an answer, or are told to try again."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from core.refusals import Unavailable
from games.solver.answers import SolverBusy, SolverFailed

T = TypeVar("T")

BUSY = "The solver is busy. Try again in a moment."
_WAIT_SECONDS = 20


def answer(request: Callable[[], Future[T]]) -> T:
    try:
        future = request()
        return future.result(_WAIT_SECONDS)
    except TimeoutError:
        future.cancel()
        raise Unavailable(BUSY) from None
    except (SolverBusy, SolverFailed):
        raise Unavailable(BUSY) from None
