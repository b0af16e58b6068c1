"""The medal that a player earns for a month's dailies. It follows from their results."""

import calendar
import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import gettext_lazy, ngettext_lazy, pgettext_lazy

from games.models import Game
from leaderboards.daily_streaks import DailyWin, daily_wins

GRACE = dt.timedelta(days=3)  # after a month's end, in which a win still counts


class Medal(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"

    @property
    def url(self) -> str:
        return static(f"img/medals/{self}.svg")

    @property
    def label(self) -> str:
        return str(_LABELS[self])

    @property
    def in_full(self) -> str:
        return str(_IN_FULL[self])

    @property
    def held(self) -> str:
        """The sentence that tells a player that they have it."""
        return str(_HELD[self])


_LABELS = {
    Medal.BRONZE: pgettext_lazy("medal", "Bronze"),
    Medal.SILVER: pgettext_lazy("medal", "Silver"),
    Medal.GOLD: pgettext_lazy("medal", "Gold"),
}
_IN_FULL = {
    Medal.BRONZE: gettext_lazy("Bronze medal"),
    Medal.SILVER: gettext_lazy("Silver medal"),
    Medal.GOLD: gettext_lazy("Gold medal"),
}
_HELD = {
    Medal.BRONZE: gettext_lazy("You have bronze."),
    Medal.SILVER: gettext_lazy("You have silver."),
    Medal.GOLD: gettext_lazy("You have gold."),
}
_TO_GO = {
    # Translators: More wins of dailies, for the month's medal.
    Medal.BRONZE: ngettext_lazy("{count} more for bronze", "{count} more for bronze", "count"),
    Medal.SILVER: ngettext_lazy("{count} more for silver", "{count} more for silver", "count"),
    Medal.GOLD: ngettext_lazy("{count} more for gold", "{count} more for gold", "count"),
}


class Goal(NamedTuple):
    """A medal that is within reach."""

    medal: Medal
    needs: int  # wins in all
    more: int

    @property
    def to_go(self) -> str:
        return _TO_GO[self.medal].format(count=self.more)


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
    def last_day(self) -> dt.date:
        return self.month.replace(day=_days_in(self.month))

    @property
    def closes_at(self) -> dt.datetime:
        return closing_time(self.month)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes_at

    @property
    def goal(self) -> Goal | None:
        """The next medal. Any day can be played again, so all are in reach until it closes."""
        won = len(self.won_at)
        ahead = (Goal(medal, n, n - won) for medal, n in self.needs.items() if n > won)
        return next(ahead, None) if self.is_open else None


def closing_time(month: dt.date) -> dt.datetime:
    """Returns the moment from which a win no longer counts for that month's medal."""
    start = dt.datetime(month.year, month.month, 1, tzinfo=dt.UTC)
    return start + dt.timedelta(days=_days_in(month)) + GRACE


def collections_of(player_id: int) -> list[Collection]:
    """Returns each month in which the player has a win that counts, the earliest first."""
    months: dict[dt.date, list[DailyWin]] = defaultdict(list)
    for win in daily_wins(player_id):
        months[win.date.replace(day=1)].append(win)
    collections = (collection_in(months[month], month) for month in sorted(months))
    return [collection for collection in collections if collection.won_at]


def collection_in(wins: Iterable[DailyWin], date: dt.date) -> Collection:
    """Returns what these wins have collected of the month that holds `date`."""
    first, last = date.replace(day=1), date.replace(day=_days_in(date))
    closes_at = closing_time(date)
    won_at: dict[dt.date, dt.datetime] = {}
    for win in wins:
        if first <= win.date <= last and win.finished_at < won_at.get(win.date, closes_at):
            won_at[win.date] = win.finished_at
    return Collection(first, won_at)


def collection_after(game: Game) -> Collection | None:
    """Returns the month that a finished game is of, if it is an account's win of a daily."""
    if not (game.daily_id and game.player_id and game.result.is_won) or game.result.voided:
        return None
    return collection_in(daily_wins(game.player_id, game.daily_id.replace(day=1)), game.daily_id)


def _days_in(month: dt.date) -> int:
    return calendar.monthrange(month.year, month.month)[1]
