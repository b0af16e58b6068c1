"""A month of dailies, and how one player did at each."""

import calendar
import datetime as dt
from typing import NamedTuple

from games.dealing import dailies
from games.models import Daily, Game
from leaderboards.daily_streaks import counted_wins


class Day(NamedTuple):
    date: dt.date
    outcome: str  # won, tried or open; empty if there is no daily to open


class Month(NamedTuple):
    first: dt.date
    weeks: list[list[Day | None]]
    earlier: dt.date | None  # a daily in the nearest month that has one
    later: dt.date | None


def month_of(date: dt.date, player_id: int | None) -> Month:
    weeks = calendar.Calendar().monthdatescalendar(date.year, date.month)
    days = [day for week in weeks for day in week if day.month == date.month]
    span = (days[0], days[-1])
    begun = Daily.objects.filter(date__lte=dailies.today()).values_list("date", flat=True)
    outcomes = dict.fromkeys(begun.filter(date__range=span), "open")
    if player_id:
        attempts = Game.objects.daily_attempts().filter(player=player_id)
        for outcome, rows in [("tried", attempts), ("won", counted_wins(player_id))]:
            dates = rows.filter(daily__date__range=span).values_list("daily", flat=True)
            outcomes |= dict.fromkeys(dates, outcome)
    return Month(
        first=days[0],
        weeks=[
            [Day(day, outcomes.get(day, "")) if day in days else None for day in week]
            for week in weeks
        ],
        earlier=begun.filter(date__lt=days[0]).order_by("date").last(),
        later=begun.filter(date__gt=days[-1]).order_by("date").first(),
    )
