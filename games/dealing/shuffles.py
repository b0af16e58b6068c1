"""Secret shuffles for contests: they have no number, and are proved winnable."""

import itertools
import secrets

from django.utils.crypto import salted_hmac

from games.coach.asking import answer
from games.dealing import stock
from games.engine.deals import seeded_deal
from games.engine.position import Position
from games.engine.variants import STANDARD, Variant
from games.models import Layout
from games.solver import pool
from games.solver.answers import Difficulty, Verdict
from games.solver.workers.turns import NOBODY, Asker


def fresh_layout(
    asker: Asker = NOBODY, variant: Variant = STANDARD, difficulty: Difficulty | None = None
) -> Layout:
    """Returns an unsaved layout from the stock. It waits for the solver if that has run out."""
    shelf = stock.Shelf(stock.Kind.SHUFFLE, variant, difficulty)
    return stock.take_or_find(shelf, asker).as_layout()


def winnable_layout(label: str | None = None, asker: Asker = NOBODY) -> Layout:
    """Returns a daily's shuffle: the first winnable one from `label` and the server's secret."""
    label = label or secrets.token_hex()
    seeds = (
        salted_hmac("games.dailies", f"{label}:{attempt}", algorithm="sha256").digest()
        for attempt in itertools.count()
    )
    layouts = (solved_layout(seeded_deal(seed), asker) for seed in seeds)
    return next(layout for layout in layouts if layout.verdict == Verdict.WINNABLE)


def solved_layout(position: Position, asker: Asker = NOBODY) -> Layout:
    """Returns the position's layout, unsaved, with the par of a thorough search."""
    layout = Layout.of(position)
    layout.note_solution(answer(lambda: pool.request_thorough_par(position, asker=asker)))
    return layout
