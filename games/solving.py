"""The solver as views and services use it: they wait for an answer, or are told to try again."""

import random
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from accounts.visitors import Visitor
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.errors import RateLimited, Unavailable
from games.limits import SEARCHES
from games.models import Layout
from games.solver import pool
from games.solver.answers import SolverBusy, SolverFailed

T = TypeVar("T")

BUSY = "The solver is busy. Try again in a moment."
LAST_RANDOM_DEAL = 1_000_000
_WAIT_SECONDS = 20
_STOCK_SIZE = 40

# Deals that the solver has won, so that "New game" seldom waits for it.
_stock: deque[int] = deque()


def answer(request: Callable[[], Future[T]]) -> T:
    try:
        future = request()
        return future.result(_WAIT_SECONDS)
    except TimeoutError:
        future.cancel()
        raise Unavailable(BUSY) from None
    except (SolverBusy, SolverFailed):
        raise Unavailable(BUSY) from None


def winnable_deal() -> int:
    while True:
        with suppress(IndexError):
            return _stock.pop()
        _stock.extend(answer(lambda: pool.request_winnable(_random_deals())))


def find_par(layout: Layout, visitor: Visitor) -> None:
    """Solves a numbered deal the first time its par is wanted. If that fails, a later ask will."""
    if layout.verdict or not layout.number:
        return
    with suppress(RateLimited, Unavailable):
        SEARCHES.spend(visitor)
        layout.note_solution(answer(lambda: pool.request_par(layout.position)))
        found = {"verdict": layout.verdict, "par": layout.par, "solution": layout.solution}
        Layout.objects.update_or_create(
            number=layout.number, defaults=found, create_defaults={**found, "board": layout.board}
        )


def solved_deal(number: int, visitor: Visitor) -> Layout:
    """A numbered deal with its par. It is stored only if a search was spent on it."""
    layout = Layout.objects.filter(number=number).first()
    layout = layout or Layout(number=number, board=format_board(numbered_deal(number)))
    find_par(layout, visitor)
    return layout


def _random_deals() -> list[int]:
    return random.SystemRandom().sample(range(1, LAST_RANDOM_DEAL + 1), _STOCK_SIZE)
