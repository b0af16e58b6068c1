"""Secret shuffles for contests: they have no number, and are proved winnable."""

import itertools
import secrets

from django.utils.crypto import salted_hmac

from games.coach.asking import answer
from games.dealing.stock import Shelf, Stock, rate_for
from games.engine.deals import seeded_deal
from games.engine.position import Position
from games.engine.variants import OFFERED, STANDARD, Variant
from games.models import Layout
from games.solver import pool
from games.solver.answers import Difficulty, Verdict
from games.solver.workers.turns import NOBODY, Asker, Priority

_SHUFFLES_A_SEARCH = 4
# Hard deals are stocked only once a room has asked for one.
_KEPT_READY = [
    Shelf(it, kind) for kind in (Difficulty.EASY, None, Difficulty.MEDIUM) for it in OFFERED
]


def fresh_layout(
    asker: Asker = NOBODY, variant: Variant = STANDARD, difficulty: Difficulty | None = None
) -> Layout:
    """Not saved. It waits for the solver only if the stock has run out."""
    layout = _stock.take(shelf := Shelf(variant, difficulty))
    while not layout:
        layout = next(iter(_find(shelf, asker, Priority.DEALING)), None)
    return layout


def restock() -> None:
    """Shelves that nobody has asked for get a deal one at a time, to keep a start-up light."""
    _stock.refill()
    _stock.fill_one_of(_KEPT_READY)


def winnable_layout(label: str | None = None, asker: Asker = NOBODY) -> Layout:
    """For a daily: the first winnable shuffle that follows from `label` and the server's secret."""
    label = label or secrets.token_hex()
    seeds = (
        salted_hmac("games.dailies", f"{label}:{attempt}", algorithm="sha256").digest()
        for attempt in itertools.count()
    )
    layouts = (solved_layout(seeded_deal(seed), asker) for seed in seeds)
    return next(layout for layout in layouts if layout.verdict == Verdict.WINNABLE)


def solved_layout(position: Position, asker: Asker = NOBODY) -> Layout:
    """With the par of a thorough search. Not saved."""
    layout = Layout.of(position)
    layout.note_solution(answer(lambda: pool.request_thorough_par(position, asker=asker)))
    return layout


def _find(
    shelf: Shelf, asker: Asker = NOBODY, priority: Priority = Priority.BACKGROUND
) -> list[Layout]:
    """One at most, since its par costs more than finding it."""
    shuffles = [
        seeded_deal(secrets.token_bytes(), shelf.variant) for _ in range(_SHUFFLES_A_SEARCH)
    ]
    if not (rated := rate_for(shelf, shuffles, asker, priority)):
        return []
    layout = Layout.of(position := shuffles[min(rated)], difficulty=rated[min(rated)])
    layout.note_solution(answer(lambda: pool.request_par(position, asker=asker, priority=priority)))
    return [layout] if layout.verdict == Verdict.WINNABLE else []


_stock = Stock(_find, depth=4)
