"""How much a player played on each day of the last six months. A column is a week."""

import datetime as dt
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from games.dealing import dailies

WEEKS = 26
# The fewest games in a day that reach each shade, and what its key says.
_SHADES = {0: "0", 1: "1", 2: "2\N{EN DASH}3", 4: "4\N{EN DASH}7", 8: "8 or more"}


class HeatMap(NamedTuple):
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
        shades=list(zip(_SHADES.values(), paths, strict=True)),
        months=[
            (f"{monday:%b}", 100 * week // WEEKS)
            for week, monday in enumerate(mondays)
            if monday.day <= 7
        ],
    )
