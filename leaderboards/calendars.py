"""A month of dailies, how one player did at each, and the medal that they come to."""

import calendar
import datetime as dt
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import pgettext

from accounts.models import User
from games.dealing import dailies
from games.models import Daily
from leaderboards.daily_streaks import DailyWin, Mark
from leaderboards.medals import GRACE, Collection, Goal, Medal, collection_in

MISSED, PLAYABLE = "missed", "playable"
_DAY = dt.timedelta(days=1)


class Day(NamedTuple):
    date: dt.date
    outcome: str  # a `Mark`, missed or playable; empty if there is no daily to open
    counts: bool  # towards the month's medal
    is_closed: bool

    @property
    def is_won(self) -> bool:
        return isinstance(self.outcome, Mark)


class Month(NamedTuple):
    """All that a calendar shows, so that it can be the key of a cached one."""

    first: dt.date
    weeks: list[list[Day | None]]
    earlier: dt.date | None  # the nearest daily of the month before
    later: dt.date | None
    medal: Medal | None
    goal: Goal | None

    @property
    def days(self) -> list[Day]:
        return [day for week in self.weeks for day in week if day]

    @property
    def weekdays(self) -> list[str]:
        """The initial of each column's day."""
        # Translators: The heads of a calendar, from Monday, with spaces between them.
        initials = pgettext("weekdays", "M T W T F S S").split()
        return [initials[day] for day in _calendar().iterweekdays()]

    @property
    def won(self) -> int:
        return sum(day.counts for day in self.days)

    @property
    def won_too_late(self) -> int:
        return sum(day.is_won and not day.counts for day in self.days)

    @property
    def dates_by_outcome(self) -> list[tuple[str, list[dt.date]]]:
        """Returns each outcome that some day has, the best first, with its dates."""
        groups = (
            (outcome, [day.date for day in self.days if day.outcome == outcome])
            for outcome in (*Mark, MISSED, PLAYABLE)
        )
        return [(outcome, dates) for outcome, dates in groups if dates]


def month_of(collection: Collection, player: User | None, marks: Mapping[dt.date, Mark]) -> Month:
    """Returns the calendar of the collection's month, with the player's `marks` on it."""
    weeks = _calendar().monthdatescalendar(collection.month.year, collection.month.month)
    dates = [date for week in weeks for date in week if date.month == collection.month.month]
    first, today = dailies.archive_start(), dailies.today()
    since = player.date_joined.astimezone(dt.UTC).date() if player else dt.date.max

    def day_of(date: dt.date) -> Day:
        if not first <= date <= today:
            return Day(date, "", counts=False, is_closed=False)
        daily = Daily(date=date)
        unwon = MISSED if date >= since and not daily.can_be_caught_up else PLAYABLE
        return Day(date, marks.get(date, unwon), date in collection.won_at, daily.is_closed)

    return Month(
        first=dates[0],
        weeks=[[day_of(date) if date in dates else None for date in week] for week in weeks],
        earlier=dates[0] - _DAY if first < dates[0] else None,
        later=dates[-1] + _DAY if dates[-1] < today else None,
        medal=collection.medal,
        goal=collection.goal,
    )


def _calendar() -> calendar.Calendar:
    """Returns one whose weeks start as the reader's do. Django counts from Sunday."""
    return calendar.Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)


def month_in_grace(wins: Sequence[DailyWin]) -> Collection | None:
    """Returns last month's collection, while more wins can still earn it a medal."""
    today = dailies.today()
    if today.day > GRACE.days:
        return None
    collection = collection_in(wins, today.replace(day=1) - _DAY)
    return collection if collection.goal else None
