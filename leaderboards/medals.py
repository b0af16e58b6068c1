"""The medal that a player earns for a month's dailies. It follows from their results."""

import calendar
import datetime as dt
from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Min
from django.templatetags.static import static
from django.utils import timezone

from leaderboards.daily_streaks import WINS_ON_DAILIES

GRACE = dt.timedelta(days=3)  # after a month's end, in which a win still counts

_FIRST_WINS = (
    WINS_ON_DAILIES.filter(game__imported=False).values_list("daily").annotate(Min("finished_at"))
)


class Medal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"

    @property
    def url(self) -> str:
        return static(f"img/medals/{self}.svg")


class Collection(NamedTuple):
    """The dailies of one month that a player has won in time to count for its medal."""

    month: dt.date  # its first day
    won_at: dict[dt.date, dt.datetime]

    @property
    def needs(self) -> dict[Medal, int]:
        """The wins that each medal takes, the least first."""
        return {Medal.BRONZE: 7, Medal.SILVER: 20, Medal.GOLD: _days_in(self.month)}

    @property
    def earned_at(self) -> dict[Medal, dt.datetime]:
        """The moment at which each of the medals so far was reached."""
        moments = sorted(self.won_at.values())
        return {medal: moments[n - 1] for medal, n in self.needs.items() if n <= len(moments)}

    @property
    def medal(self) -> Medal | None:
        return next(reversed(self.earned_at), None)

    @property
    def is_open(self) -> bool:
        return timezone.now() < closing_time(self.month)


def closing_time(month: dt.date) -> dt.datetime:
    """Returns the moment from which a win no longer counts for that month's medal."""
    start = dt.datetime(month.year, month.month, 1, tzinfo=dt.UTC)
    return start + dt.timedelta(days=_days_in(month)) + GRACE


def collections_of(player_id: int) -> list[Collection]:
    """Returns each month in which the player has a win that counts, the earliest first."""
    months: dict[dt.date, dict[dt.date, dt.datetime]] = defaultdict(dict)
    for date, won_at in _FIRST_WINS.filter(player=player_id):
        if won_at < closing_time(date):
            months[date.replace(day=1)][date] = won_at
    return [Collection(month, months[month]) for month in sorted(months)]


def _days_in(month: dt.date) -> int:
    return calendar.monthrange(month.year, month.month)[1]
