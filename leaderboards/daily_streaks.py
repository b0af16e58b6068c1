"""Which dailies a player has won, and their runs of consecutive ones."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from games.engine.history import Status
from games.models import Daily, Result, Unranked

_DAY = dt.timedelta(days=1)
# Attempts and practice alike, but not a bot's game, or one that began part-way through.
WINS_ON_DAILIES = Result.objects.filter(
    status=Status.WON, voided=False, daily__isnull=False, game__given_moves=0
).exclude(unranked_reason=Unranked.BOT)
_WINS_TO_MARK = WINS_ON_DAILIES.values_list("daily", "game__contest", "late", "finished_at")


class Mark(StrEnum):
    """How a daily was won, the best way first."""

    WON = "won"  # by its attempt, before it closed
    CAUGHT_UP = "caught-up"  # by any other game, in time to keep a streak
    WON_LATER = "won-later"


class DailyWin(NamedTuple):
    date: dt.date
    is_attempt: bool
    late: bool
    finished_at: dt.datetime


class Streaks(NamedTuple):
    current: int
    longest: int


def mark_of(date: dt.date, is_attempt: bool, late: bool, finished_at: dt.datetime) -> Mark:
    if is_attempt and not late:
        return Mark.WON
    return Mark.CAUGHT_UP if finished_at <= Daily(date=date).catch_up_ends_at else Mark.WON_LATER


def daily_wins(player_id: int, since: dt.date | None = None) -> list[DailyWin]:
    """Returns the player's wins of dailies, from which their marks, streaks and medals follow."""
    wins = _WINS_TO_MARK.filter(player=player_id)
    return list(map(DailyWin._make, wins.filter(daily__gte=since) if since else wins))


def marks_of(player_id: int) -> dict[dt.date, Mark]:
    return marks_in(daily_wins(player_id))


def marks_in(wins: Iterable[DailyWin]) -> dict[dt.date, Mark]:
    """Returns the best way in which each daily of these wins was won."""
    marks = [(win.date, mark_of(*win)) for win in wins]
    return {date: mark for worse in reversed(Mark) for date, mark in marks if mark is worse}


def running_lengths(dates: Iterable[dt.date]) -> Iterator[int]:
    """Yields the streak as it stood on each of `dates`, which are in order."""
    previous, length = None, 0
    for date in dates:
        length = length + 1 if previous == date - _DAY else 1
        previous = date
        yield length


def streaks_of(player_id: int) -> Streaks:
    return streaks_in(marks_of(player_id))


def streaks_in(marks: Mapping[dt.date, Mark]) -> Streaks:
    """Returns the current and the longest daily streak that these marks make."""
    dates = sorted(date for date, mark in marks.items() if mark is not Mark.WON_LATER)
    if not dates:
        return Streaks(0, 0)
    lengths = list(running_lengths(dates))
    # A streak lives until the next daily can no longer be caught up.
    is_alive = Daily(date=dates[-1] + _DAY).can_be_caught_up
    return Streaks(lengths[-1] if is_alive else 0, max(lengths))


def to_catch_up(marks: Mapping[dt.date, Mark], today: dt.date) -> Daily | None:
    """Returns the closed daily that a streak is waiting for, if there is one."""
    for days_ago in (2, 1):
        daily = Daily(date=today - days_ago * _DAY)
        follows_a_win = marks.get(daily.date - _DAY) in (Mark.WON, Mark.CAUGHT_UP)
        if follows_a_win and daily.date not in marks and daily.is_closed and daily.can_be_caught_up:
            return daily
    return None
