"""A month of dailies, and how one player did at each."""

import calendar
import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

from accounts.models import User
from games.dealing import dailies
from games.models import Daily
from leaderboards.daily_streaks import Mark

MISSED, PLAYABLE = "missed", "playable"
_DAY = dt.timedelta(days=1)


class Day(NamedTuple):
    date: dt.date
    outcome: str  # a `Mark`, missed or playable; empty if there is no daily to open

    @property
    def words(self) -> str:
        return self.outcome.replace("-", " ")


class Month(NamedTuple):
    first: dt.date
    weeks: list[list[Day | None]]
    earlier: dt.date | None  # the nearest daily of the month before
    later: dt.date | None


def month_of(date: dt.date, player: User | None, marks: Mapping[dt.date, Mark]) -> Month:
    """Returns the calendar of the month that holds `date`, with the player's `marks` on it."""
    weeks = calendar.Calendar().monthdatescalendar(date.year, date.month)
    days = [day for week in weeks for day in week if day.month == date.month]
    first, today = dailies.archive_start(), dailies.today()
    outcomes: dict[dt.date, str] = {day: PLAYABLE for day in days if first <= day <= today}
    if player:
        since = player.date_joined.astimezone(dt.UTC).date()
        gone = [day for day in outcomes if day >= since and not Daily(date=day).can_be_caught_up]
        outcomes |= dict.fromkeys(gone, MISSED)
        outcomes |= marks
    return Month(
        first=days[0],
        weeks=[
            [Day(day, outcomes.get(day, "")) if day in days else None for day in week]
            for week in weeks
        ],
        earlier=days[0] - _DAY if first < days[0] else None,
        later=days[-1] + _DAY if days[-1] < today else None,
    )
