"""A month of dailies, and how one player did at each."""

import calendar
import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from core import prepared
from core.serving.sharing import read_once
from games.dealing import dailies
from games.models import Daily, Game


class Day(NamedTuple):
    date: dt.date
    outcome: str  # won, tried or open; empty if there is no daily to open


class Month(NamedTuple):
    first: dt.date
    weeks: list[list[Day | None]]
    earlier: dt.date | None  # a daily in the nearest month that has one
    later: dt.date | None


def month_of(date: dt.date, player_id: int | None, won: Iterable[dt.date]) -> Month:
    weeks = calendar.Calendar().monthdatescalendar(date.year, date.month)
    days = [day for week in weeks for day in week if day.month == date.month]
    begun = read_once("dates of dailies", _dates_begun)
    first, after = bisect_left(begun, days[0]), bisect_right(begun, days[-1])
    outcomes = dict.fromkeys(begun[first:after], "open")
    if player_id:
        tried = prepared.fetch("dailies tried", _dates_tried, player_id, days[0], days[-1])
        outcomes |= dict.fromkeys(tried, "tried")
        outcomes |= dict.fromkeys(won, "won")
    return Month(
        first=days[0],
        weeks=[
            [Day(day, outcomes.get(day, "")) if day in days else None for day in week]
            for week in weeks
        ],
        earlier=begun[first - 1] if first else None,
        later=begun[after] if after < len(begun) else None,
    )


def _dates_begun() -> list[dt.date]:
    return sorted(Daily.objects.filter(date__lte=dailies.today()).values_list("date", flat=True))


def _dates_tried(player_id: int, first: dt.date, last: dt.date) -> QuerySet[Game, Any]:
    attempts = Game.objects.daily_attempts().filter(player=player_id)
    return attempts.filter(daily__date__range=(first, last)).values_list("daily", flat=True)
