"""Casual games, on numbered deals."""

import json
import random
from functools import cache
from importlib.resources import files

from accounts.visitors import Visitor
from games.access.limits import NEW_GAMES
from games.dealing.creating import Started, create_game
from games.dealing.stock import Shelf, Stock, rate_for
from games.engine.deals import numbered_deal
from games.engine.variants import STANDARD, Variant
from games.models import Layout
from games.modes import CASUAL
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Priority

LAST_RANDOM_DEAL = 1_000_000
_DEALS_A_SEARCH = 10

_random = random.SystemRandom()


def start_casual(
    visitor: Visitor,
    deal: int | None = None,
    difficulty: Difficulty | None = None,
    variant: Variant = STANDARD,
) -> Started:
    """A deal asked for by number is dealt in any variant, and even if it cannot be won."""
    NEW_GAMES.spend(visitor)
    number = winnable_deal(Shelf(variant, difficulty)) if deal is None else deal
    return Started(create_game(visitor, CASUAL, Layout.objects.numbered(number, variant)))


def winnable_deal(shelf: Shelf) -> int:
    return _stock.take(shelf) or _random.choice(_reserve(shelf))


def restock() -> None:
    _stock.refill()


def _find(shelf: Shelf) -> list[int]:
    numbers = _random.sample(range(1, LAST_RANDOM_DEAL + 1), _DEALS_A_SEARCH)
    positions = [numbered_deal(number, shelf.variant) for number in numbers]
    return [numbers[at] for at in rate_for(shelf, positions, NOBODY, Priority.BACKGROUND)]


@cache
def _reserve(shelf: Shelf) -> list[int]:
    """The first few thousand deals, which `scripts/stock` has had rated: a letter for each."""
    rated = json.loads(files(__package__).joinpath("reserve.json").read_text())
    wanted = {it[0] for it in Difficulty if shelf.difficulty in (None, it)}
    letters = "".join(rated[str(shelf.variant)])
    return [number for number, letter in enumerate(letters, 1) if letter in wanted]


_stock = Stock(_find, depth=20)
