"""How the times and moves of a daily's winners are spread."""

import datetime as dt
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, F
from django.db.models.functions import Least

from core.charts import COUNTS, SECONDS
from leaderboards.scopes import By, daily_leaderboard

BINS = 12
_HEIGHT, _PITCH = 100, 32  # in a view 400 by 130
_MEASURES = {By.TIME: ("elapsed_ms", 1000, SECONDS), By.MOVES: ("moves", 1, COUNTS)}
# A small leaderboard is counted afresh. On a large one, a minute's wins change nothing that shows.
_CACHED_FROM, _CACHE_SECONDS = 2000, 60


class Bar(NamedTuple):
    label: str
    players: int
    is_mine: bool
    x: int
    y: int
    height: int


def histogram(date: dt.date, by: By, total: int, mine: int | None) -> list[Bar]:
    """`total` is the size of the leaderboard, and `mine` the viewer's own time or moves."""
    if not total:
        return []
    _, unit, axis = _MEASURES[by]
    key = f"histogram:{date}:{by}"
    if not (counted := total >= _CACHED_FROM and cache.get(key)):
        cache.set(key, counted := _count(date, by, total), _CACHE_SECONDS)
    first, step, counts = counted
    my_bin = None if mine is None else min(max(mine // unit // step - first, 0), BINS - 1)
    heights = [count and max(_HEIGHT * count // max(counts), 2) for count in counts]
    return [
        Bar(
            label=axis.label((first + index) * step) + ("+" if index == BINS - 1 else ""),
            players=counts[index],
            is_mine=index == my_bin,
            x=8 + index * _PITCH,
            y=12 + _HEIGHT - height,
            height=height,
        )
        for index, height in enumerate(heights)
    ]


def _count(date: dt.date, by: By, total: int) -> tuple[int, int, list[int]]:
    """The bins span the best nine tenths; the last one takes all the rest."""
    field, unit, axis = _MEASURES[by]
    rows = daily_leaderboard(date, by).rows
    values = rows.order_by(field).values_list(field, flat=True)
    low, high = (next(iter(values[at : at + 1]), 0) // unit for at in (0, total * 9 // 10))
    step = axis.step_for(max(high - low, 1), BINS - 2)
    first = low // step
    bins = rows.values_list(Least(F(field) / (unit * step) - first, BINS - 1))
    counts = dict(bins.annotate(players=Count("*")))
    return first, step, [counts.get(index, 0) for index in range(BINS)]
