"""Casual games, on numbered deals."""

import json
import random
from functools import cache
from importlib.resources import files

from accounts.visitors import Visitor
from games.dealing import stock
from games.dealing.creating import Started, create_game
from games.engine.variants import STANDARD, Variant
from games.limits import NEW_GAMES
from games.models import Layout
from games.modes import CASUAL
from games.solver.answers import Difficulty


def start_casual(
    visitor: Visitor,
    deal: int | None = None,
    difficulty: Difficulty | None = None,
    variant: Variant = STANDARD,
) -> Started:
    """Starts a casual game. A deal given by number may be of any variant, or unwinnable."""
    NEW_GAMES.spend(visitor)
    number = winnable_deal(variant, difficulty) if deal is None else deal
    return Started(create_game(visitor, CASUAL, Layout.objects.numbered(number, variant)))


def winnable_deal(variant: Variant, difficulty: Difficulty | None) -> int:
    """Returns the number of a deal that can be won. It never waits for the solver.

    The reserve cannot run out, but it is small enough for a regular player to meet a deal twice.
    """
    try:
        number = stock.take(stock.Shelf(stock.Kind.NUMBERED, variant, difficulty)).number
    except stock.OutOfStock:
        number = None
    return number or random.SystemRandom().choice(_reserve(variant, difficulty))


@cache
def _reserve(variant: Variant, difficulty: Difficulty | None) -> list[int]:
    """Returns the fitting deals among the first few thousand, which `scripts/stock` has rated."""
    rated = json.loads(files(__package__).joinpath("reserve.json").read_text())
    wanted = {level[0] for level in Difficulty if difficulty in (None, level)}
    letters = "".join(rated[str(variant)])  # a letter for each deal
    return [number for number, letter in enumerate(letters, 1) if letter in wanted]
