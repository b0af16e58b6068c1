"""Runs of consecutive dailies won."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from core import prepared
from games.models import Daily, Result

_DAY = dt.timedelta(days=1)


class Streaks(NamedTuple):
    current: int
    longest: int


def counted_wins(player_id: int) -> QuerySet[Result]:
    return Result.objects.dailies_won().filter(player=player_id)


def running_lengths(dates: Iterable[dt.date]) -> Iterator[int]:
    """The streak as it stood on each of `dates`, which are in order."""
    previous, length = None, 0
    for date in dates:
        length = length + 1 if previous == date - _DAY else 1
        previous = date
        yield length


def streaks_of(player_id: int) -> Streaks:
    return streaks_in(dates_won(player_id))


def dates_won(player_id: int) -> list[dt.date]:
    def dates(player: int) -> QuerySet[Result, Any]:
        return counted_wins(player).values_list("daily", flat=True)

    return sorted(prepared.fetch("dailies won", dates, player_id))


def streaks_in(dates: list[dt.date]) -> Streaks:
    if not dates:
        return Streaks(0, 0)
    lengths = list(running_lengths(dates))
    # A streak lives until the next daily has closed without a win.
    is_alive = not Daily(date=dates[-1] + _DAY).is_closed
    return Streaks(lengths[-1] if is_alive else 0, max(lengths))
