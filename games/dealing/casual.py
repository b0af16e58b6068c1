"""Casual games, on numbered deals."""

import random
from collections import defaultdict, deque
from contextlib import suppress

from accounts.visitors import Visitor
from games.access.limits import NEW_GAMES
from games.coach.asking import answer, asker_of
from games.dealing.creating import Started, create_game
from games.models import Layout
from games.modes import CASUAL
from games.solver import pool
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Asker, Priority

LAST_RANDOM_DEAL = 1_000_000
_DEALS_A_SEARCH = 20
_STOCK: dict[Difficulty | None, int] = {None: 400, **dict.fromkeys(Difficulty, 20)}

# Deals that the solver has won, so that "New game" seldom waits for it.
_stock: defaultdict[Difficulty | None, deque[int]] = defaultdict(lambda: deque(maxlen=500))


def start_casual(
    visitor: Visitor, deal: int | None = None, difficulty: Difficulty | None = None
) -> Started:
    """A deal asked for by number is dealt even if it cannot be won."""
    NEW_GAMES.spend(visitor)
    number = winnable_deal(difficulty, asker_of(visitor)) if deal is None else deal
    return Started(create_game(visitor, CASUAL, Layout.objects.numbered(number)))


def winnable_deal(difficulty: Difficulty | None = None, asker: Asker = NOBODY) -> int:
    while True:
        with suppress(IndexError):
            return _stock[difficulty].pop()
        _find_more(difficulty, asker, Priority.DEALING)


def restock() -> None:
    for difficulty, wanted in _STOCK.items():
        while len(_stock[difficulty]) < wanted:
            _find_more(difficulty, NOBODY, Priority.BACKGROUND)


def _find_more(difficulty: Difficulty | None, asker: Asker, priority: Priority) -> None:
    deals = _random_deals()
    if difficulty is None:
        _stock[None] += answer(lambda: pool.request_winnable(deals, asker=asker, priority=priority))
        return
    rated = answer(lambda: pool.request_difficulties(deals, asker=asker, priority=priority))
    for number, found in rated.items():
        if found:
            _stock[found].append(number)


def _random_deals() -> list[int]:
    return random.SystemRandom().sample(range(1, LAST_RANDOM_DEAL + 1), _DEALS_A_SEARCH)
