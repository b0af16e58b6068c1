"""The solver as views and services use it: they wait for an answer, or are told to try again."""

import random
from collections import defaultdict, deque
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
from games.solver.answers import Difficulty, SolverBusy, SolverFailed

T = TypeVar("T")

BUSY = "The solver is busy. Try again in a moment."
LAST_RANDOM_DEAL = 1_000_000
_WAIT_SECONDS = 20
_STOCK_SIZE = 20

# Deals that the solver has won, so that "New game" seldom waits for it.
_stock: defaultdict[Difficulty | None, deque[int]] = defaultdict(lambda: deque(maxlen=200))


def answer(request: Callable[[], Future[T]]) -> T:
    try:
        future = request()
        return future.result(_WAIT_SECONDS)
    except TimeoutError:
        future.cancel()
        raise Unavailable(BUSY) from None
    except (SolverBusy, SolverFailed):
        raise Unavailable(BUSY) from None


def winnable_deal(difficulty: Difficulty | None = None) -> int:
    while True:
        with suppress(IndexError):
            return _stock[difficulty].pop()
        if difficulty is None:
            _stock[None].extend(answer(lambda: pool.request_winnable(_random_deals())))
            continue
        for number, rated in answer(lambda: pool.request_difficulties(_random_deals())).items():
            if rated:
                _stock[rated].append(number)


def find_par(layout: Layout, visitor: Visitor) -> None:
    """Solves a layout the first time its par is wanted. If that fails, a later ask will."""
    if layout.verdict:
        return
    with suppress(RateLimited, Unavailable):
        SEARCHES.spend(visitor)
        if number := layout.number:
            layout.difficulty = answer(lambda: pool.request_difficulties([number]))[number] or ""
        layout.note_solution(answer(lambda: pool.request_par(layout.position)))
        if number and not layout.pk:
            layout.pk = Layout.objects.numbered(number).pk
        layout.save(update_fields=["verdict", "par", "solution", "difficulty"])


def solved_deal(number: int, visitor: Visitor) -> Layout:
    """A numbered deal with its par. It is stored only if a search was spent on it."""
    layout = Layout.objects.filter(number=number).first()
    layout = layout or Layout(number=number, board=format_board(numbered_deal(number)))
    find_par(layout, visitor)
    return layout


def _random_deals() -> list[int]:
    return random.SystemRandom().sample(range(1, LAST_RANDOM_DEAL + 1), _STOCK_SIZE)
