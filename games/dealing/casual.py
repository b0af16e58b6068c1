"""Casual games, on numbered deals."""

import random
from collections import defaultdict, deque
from contextlib import suppress

from accounts.visitors import Visitor
from games.access.limits import NEW_GAMES
from games.coach.asking import answer
from games.dealing.creating import Started, create_game
from games.models import Layout
from games.modes import CASUAL
from games.solver import pool
from games.solver.answers import Difficulty

LAST_RANDOM_DEAL = 1_000_000
_STOCK_SIZE = 20

# Deals that the solver has won, so that "New game" seldom waits for it.
_stock: defaultdict[Difficulty | None, deque[int]] = defaultdict(lambda: deque(maxlen=200))


def start_casual(
    visitor: Visitor, deal: int | None = None, difficulty: Difficulty | None = None
) -> Started:
    """A deal asked for by number is dealt even if it cannot be won."""
    NEW_GAMES.spend(visitor)
    layout = Layout.objects.numbered(winnable_deal(difficulty) if deal is None else deal)
    return Started(create_game(visitor, CASUAL, layout))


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


def _random_deals() -> list[int]:
    return random.SystemRandom().sample(range(1, LAST_RANDOM_DEAL + 1), _STOCK_SIZE)
