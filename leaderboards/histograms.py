"""How the times and moves of a daily's winners are spread."""

import datetime as dt
from bisect import bisect_right
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Count, F

from core.caching import cached
from core.charts import COUNTS, SECONDS
from leaderboards.scopes import By, daily_leaderboard

BINS = 12
FEWEST_WINNERS = 10  # with fewer, the leaderboard itself says it better
_PITCH = 100 / BINS
_MEASURES = {By.TIME: ("elapsed_ms", 1000, SECONDS), By.MOVES: ("moves", 1, COUNTS)}
# On a large leaderboard, half a minute's wins change little.
_LARGE, _LARGE_SECONDS = 200, 30


class Bar(NamedTuple):
    label: str
    players: int
    is_mine: bool
    # In percent of the chart.
    x: float
    height: int

    @property
    def y(self) -> int:
        return 100 - self.height

    @property
    def middle(self) -> float:
        return round(self.x + _PITCH / 2, 1)


def histogram(date: dt.date, by: By, total: int, mine: int | None) -> list[Bar]:
    """Returns the bars for a leaderboard of `total` winners. `mine` is the viewer's score."""
    _, unit, axis = _MEASURES[by]
    key, count_winners = f"histogram:{date}:{by}", partial(_count, date, by)
    if total < _LARGE:
        first, step, counts = cached(f"{key}:{total}", count_winners)
    else:
        first, step, counts = caches["local"].get_or_set(key, count_winners, _LARGE_SECONDS)  # type: ignore[misc]
    my_bin = None if mine is None else min(max(mine // unit // step - first, 0), BINS - 1)
    heights = [count and max(100 * count // max(counts), 2) for count in counts]
    return [
        Bar(
            label=axis.label((first + index) * step) + ("+" if index == BINS - 1 else ""),
            players=counts[index],
            is_mine=index == my_bin,
            x=round(index * _PITCH, 1),
            height=height,
        )
        for index, height in enumerate(heights)
    ]


def _count(date: dt.date, by: By) -> tuple[int, int, list[int]]:
    """Returns the first bin's index, the width of a bin, and how many winners each holds.

    The bins span the best nine tenths; the last one takes all the rest.
    """
    field, unit, axis = _MEASURES[by]
    by_value = daily_leaderboard(date, by).rows.values_list(F(field) / unit)
    players = sorted(by_value.annotate(players=Count("*"))) or [(0, 1)]
    so_far = list(accumulate(count for _, count in players))
    low, high = players[0][0], players[bisect_right(so_far, so_far[-1] * 9 // 10)][0]
    step = axis.step_for(max(high - low, 1), BINS - 2)
    counts = [0] * BINS
    for value, count in players:
        counts[min(value // step - low // step, BINS - 1)] += count
    return low // step, step, counts
