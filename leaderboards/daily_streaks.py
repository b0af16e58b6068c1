"""Which dailies a player has won, and their runs of consecutive ones."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import QuerySet

from core import prepared
from games.engine.history import Status
from games.models import Daily, Result, Unranked

_DAY = dt.timedelta(days=1)


class Mark(StrEnum):
    """How a daily was won, the best way first."""

    WON = "won"  # by its attempt, before it closed
    CAUGHT_UP = "caught-up"  # by any other game, in time to keep a streak
    WON_LATER = "won-later"


class Streaks(NamedTuple):
    current: int
    longest: int


def wins_on_dailies(player_id: int) -> QuerySet[Result]:
    """Attempts and practice alike, but not a bot's game or one that began part-way through."""
    wins = Result.objects.filter(player=player_id, status=Status.WON, voided=False)
    return wins.filter(daily__isnull=False, game__given_moves=0).exclude(
        unranked_reason=Unranked.BOT
    )


def mark_of(date: dt.date, is_attempt: bool, late: bool, finished_at: dt.datetime) -> Mark:
    if is_attempt and not late:
        return Mark.WON
    return Mark.CAUGHT_UP if finished_at <= Daily(date=date).catch_up_ends_at else Mark.WON_LATER


def marks_of(player_id: int) -> dict[dt.date, Mark]:
    return marks_query(player_id).run()


def marks_query(player_id: int) -> prepared.Later[dict[dt.date, Mark]]:
    def rows(player: int) -> QuerySet[Result, Any]:
        return wins_on_dailies(player).values_list("daily", "game__contest", "late", "finished_at")

    def best_of_each(wins: list[Any]) -> dict[dt.date, Mark]:
        marks = [(row[0], mark_of(*row)) for row in wins]
        return {date: mark for worse in reversed(Mark) for date, mark in marks if mark is worse}

    return prepared.later("dailies won", rows, player_id, then=best_of_each)


def running_lengths(dates: Iterable[dt.date]) -> Iterator[int]:
    """The streak as it stood on each of `dates`, which are in order."""
    previous, length = None, 0
    for date in dates:
        length = length + 1 if previous == date - _DAY else 1
        previous = date
        yield length


def streaks_of(player_id: int) -> Streaks:
    return streaks_in(marks_of(player_id))


def streaks_in(marks: Mapping[dt.date, Mark]) -> Streaks:
    if not (dates := sorted(date for date, mark in marks.items() if mark is not Mark.WON_LATER)):
        return Streaks(0, 0)
    lengths = list(running_lengths(dates))
    # A streak lives until the next daily can no longer be caught up.
    is_alive = Daily(date=dates[-1] + _DAY).can_be_caught_up
    return Streaks(lengths[-1] if is_alive else 0, max(lengths))


def to_catch_up(marks: Mapping[dt.date, Mark], today: dt.date) -> Daily | None:
    """The closed daily that a streak is waiting for, if there is one."""
    for days_ago in (2, 1):
        daily = Daily(date=today - days_ago * _DAY)
        follows_a_win = marks.get(daily.date - _DAY) in (Mark.WON, Mark.CAUGHT_UP)
        if follows_a_win and daily.date not in marks and daily.is_closed and daily.can_be_caught_up:
            return daily
    return None
