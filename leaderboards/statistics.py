"""The figures and charts on a profile."""

import datetime as dt
from typing import Any, NamedTuple

from django.db.models import Avg, Count, DateField, F, Min, Q
from django.db.models.functions import Cast

from games import dailies
from games.charts import SECONDS, Axis, LineChart, Series
from games.models.game import GameQuerySet

HEAT_MAP_WEEKS = 26
TREND_WINS = 50
_HEAT_LEVELS = (1, 2, 4, 8)  # the games in a day that reach each shade

# Help would flatter times and moves.
_OWN_WORK = Q(result__status="won", result__voided=False, result__assisted=False)


class HeatCell(NamedTuple):
    date: dt.date
    games: int
    level: int


def totals(games: GameQuerySet) -> dict[str, Any]:
    figures: dict[str, Any] = games.aggregate(
        played=Count("*"),
        won=Count("pk", filter=Q(result__status="won", result__voided=False)),
        unassisted=Count("pk", filter=_OWN_WORK),
        best_ms=Min("result__elapsed_ms", filter=_OWN_WORK),
        over_par=Avg(F("result__moves") - F("layout__par"), filter=_OWN_WORK),
    )
    if wins := figures["unassisted"]:
        times = games.filter(_OWN_WORK).values_list("result__elapsed_ms", flat=True)
        middle = list(times.order_by("result__elapsed_ms")[(wins - 1) // 2 : wins // 2 + 1])
        figures["median_ms"] = sum(middle) // max(len(middle), 1)
    return figures


def heat_map(games: GameQuerySet) -> list[list[HeatCell]]:
    """Weeks from Monday, up to today."""
    today = dailies.today()
    first = today - dt.timedelta(weeks=HEAT_MAP_WEEKS - 1, days=today.weekday())
    recent = games.filter(started_at__gte=dt.datetime.combine(first, dt.time(), dt.UTC))
    counts = dict(recent.values_list(Cast("started_at", DateField())).annotate(games=Count("*")))
    dates = (first + dt.timedelta(days=days) for days in range((today - first).days + 1))
    cells = [
        HeatCell(date, count, sum(count >= level for level in _HEAT_LEVELS))
        for date in dates
        for count in [counts.get(date, 0)]
    ]
    return [cells[start : start + 7] for start in range(0, len(cells), 7)]


def trend(games: GameQuerySet) -> LineChart | None:
    latest = games.filter(_OWN_WORK).order_by("-started_at")[:TREND_WINS]
    seconds = [ms / 1000 for ms in latest.values_list("result__elapsed_ms", flat=True)][::-1]
    if len(seconds) < 2:
        return None
    return LineChart(
        f"The times of the last {len(seconds)} wins, oldest first.",
        [Series("Time", list(enumerate(seconds)))],
        x_end=len(seconds) - 1,
        x_axis=Axis(label=lambda index: str(index + 1)),
        y_axis=SECONDS,
    )
