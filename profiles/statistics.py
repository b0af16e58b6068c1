"""The figures and charts on a profile."""

import datetime as dt
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from statistics import fmean, median, multimode
from typing import Any, NamedTuple

from django.db.models import Case, DateField, F, Q, Value, When
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy, ngettext, pgettext

from core.charts import SECONDS, Axis, LineChart, Series
from games.dealing import dailies
from games.engine.variants import STANDARD
from games.models.game import UNTIMED_REASONS, GameQuerySet
from games.play.figures import WON, win_rate
from games.solver.answers import Difficulty

TREND_WINS = 50
WEEKS = 26
# The fewest games in a day that reach each shade, and what its key says.
_SHADES = {0: "0", 1: "1", 2: "2\N{EN DASH}3", 4: "4\N{EN DASH}7", 8: gettext_lazy("8 or more")}


# Help would flatter times and moves.
_UNAIDED = Q(result__assisted=False) & ~Q(unranked_reason__in=UNTIMED_REASONS)
_OUTCOME = Case(
    When(result=None, then=Value("unfinished")),
    When(WON & _UNAIDED, then=Value("won unaided")),
    When(WON, then=Value("won")),
    default=Value("lost"),
)


class Played(NamedTuple):
    """The columns of one game that the statistics need. Dates and booleans are slow to read."""

    outcome: str
    elapsed_ms: int
    over_par: int | None
    variant: str
    difficulty: str  # blank until its deal has been graded


def summarise(games: GameQuerySet) -> dict[str, Any]:
    """Returns the profile's context for its totals, tables and charts."""
    rows = games.order_by("started_at").values_list(
        _OUTCOME,
        "result__elapsed_ms",
        F("result__moves") - F("layout__par"),
        "layout__variant",
        "layout__difficulty",
    )
    played = list(map(Played._make, rows))
    lately = games.filter(started_at__gte=timezone.now() - dt.timedelta(weeks=WEEKS))
    unaided_wins = [game for game in played if game.outcome == "won unaided"]
    # Nor do times in different variants compare, so only the most played one is shown.
    variant = next(iter(multimode(game.variant for game in unaided_wins)), str(STANDARD))
    most_played = Counter(game.variant for game in played).most_common()
    by_variant = _totals_by(played, unaided_wins, "variant", (name for name, _ in most_played))
    unaided_wins = [game for game in unaided_wins if game.variant == variant]
    return {
        "totals": _totals(played, unaided_wins),
        "timed_variant": None if {game.variant for game in played} <= {str(STANDARD)} else variant,
        "by_variant": by_variant,
        "by_difficulty": _totals_by(
            played, unaided_wins, "difficulty", [*map(str, Difficulty), ""]
        ),
        "heat_map": heat_map(lately.values_list(Cast("started_at", DateField()), flat=True)),
        "chart": _trend(unaided_wins),
    }


def _totals(played: list[Played], unaided_wins: list[Played]) -> dict[str, float | None]:
    times = [game.elapsed_ms for game in unaided_wins]
    margins = [game.over_par for game in unaided_wins if game.over_par is not None]
    outcomes = Counter(map(attrgetter("outcome"), played))
    won, finished = outcomes["won"] + outcomes["won unaided"], len(played) - outcomes["unfinished"]
    return {
        "played": len(played),
        "finished": finished,
        "won": won,
        "win_rate": win_rate(won, finished),
        "best_ms": min(times, default=None),
        "median_ms": median(times) if times else None,
        "over_par": fmean(margins) if margins else None,
    }


def _totals_by(
    played: list[Played], unaided_wins: list[Played], field: str, values: Iterable[str]
) -> dict[str, dict[str, float | None]]:
    """Returns the totals for each of the field's `values` that some game has."""
    games, wins = _grouped(played, field), _grouped(unaided_wins, field)
    return {value: _totals(games[value], wins[value]) for value in values if value in games}


def _grouped(played: list[Played], field: str) -> dict[str, list[Played]]:
    groups = defaultdict(list)
    for game in played:
        groups[getattr(game, field)].append(game)
    return groups


def _trend(wins: list[Played]) -> LineChart | None:
    """Returns a chart of the latest wins' times, or None with fewer than two."""
    seconds = [game.elapsed_ms / 1000 for game in wins[-TREND_WINS:]]
    if len(seconds) < 2:
        return None
    summary = ngettext(
        "The time of the last {count} win.",
        "The times of the last {count} wins, oldest first.",
        len(seconds),
    )
    return LineChart(
        summary.format(count=len(seconds)),
        [Series(pgettext("how long a game took", "Time"), list(enumerate(seconds)))],
        x_end=len(seconds) - 1,
        x_axis=Axis(label=lambda index: str(index + 1)),
        y_axis=SECONDS,
    )


class HeatMap(NamedTuple):
    """How much a player played on each day of the last six months. A column is a week."""

    games: int
    days: int  # with a game
    # For each shade, its key and a path of dots. A template's loop over every day takes 15 ms.
    shades: list[tuple[str, str]]
    months: list[tuple[str, int]]  # a name, and where it starts, in percent of the width


def heat_map(dates: Iterable[dt.date]) -> HeatMap | None:
    """Builds the map, from a Monday up to today, out of each game's date. None if it is empty."""
    today = dailies.today()
    first = today - dt.timedelta(weeks=WEEKS - 1, days=today.weekday())
    counts = Counter((date - first).days for date in dates if first <= date <= today)
    if not counts:
        return None
    floors, paths = list(_SHADES), [""] * len(_SHADES)
    for day in range((today - first).days + 1):
        paths[bisect_right(floors, counts[day]) - 1] += f"M{day // 7} {day % 7}h0"
    # The last week has no room for a name.
    mondays = [first + dt.timedelta(weeks=week) for week in range(WEEKS - 1)]
    return HeatMap(
        games=counts.total(),
        days=len(counts),
        shades=list(zip(map(str, _SHADES.values()), paths, strict=True)),
        months=[
            (date_format(monday, "M"), 100 * week // WEEKS)
            for week, monday in enumerate(mondays)
            if monday.day <= 7
        ],
    )
