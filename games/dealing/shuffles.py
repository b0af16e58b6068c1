"""Secret shuffles for contests: they have no number, and are proved winnable."""

from games.dealing import stock
from games.engine.variants import STANDARD, Variant
from games.models import Layout
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Asker


def fresh_layout(
    asker: Asker = NOBODY, variant: Variant = STANDARD, difficulty: Difficulty | None = None
) -> Layout:
    """Returns a secret shuffle's layout, unsaved. It waits for the solver if none is in stock."""
    shelf = stock.Shelf(stock.Kind.SHUFFLE, variant, difficulty)
    return stock.take_or_find(shelf, asker).as_layout()
