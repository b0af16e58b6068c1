"""Keeping the site-wide tables, which would be too slow to work out for each request.

A player's rows are made anew from their results, in the transaction that changes one.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db import models

from accounts.models import User
from games.play.endings import Ending
from leaderboards.daily_streaks import counted_wins, running_lengths
from leaderboards.models import Standing, Table


class Period(models.TextChoices):
    WEEK = "week", "This week"
    MONTH = "month", "This month"
    ALL = "all", "All time"

    def around(self, date: dt.date) -> str:
        """The stored name of the period that holds `date`. Weeks start on Monday."""
        if self is Period.WEEK:
            return "{}-W{:02}".format(*date.isocalendar())
        return date.isoformat()[:7] if self is Period.MONTH else "all"


class Win(NamedTuple):
    date: dt.date
    game: str
    is_ranked: bool
    elapsed_ms: int
    moves: int
    par: int
    finished_at: dt.datetime


def follow_result(ending: Ending, **kwargs: Any) -> None:
    result = ending.result
    if result.is_of_daily_attempt and result.is_won and result.player_id and result.daily_id:
        # Staff may void one result just as the player wins another.
        User.objects.select_for_update(no_key=True).filter(pk=result.player_id).exists()
        _rebuild(result.player_id, result.daily_id)


def wins_of(player_id: int) -> list[Win]:
    fields = "daily", "game", "on_boards", "elapsed_ms", "moves", "daily__layout__par"
    return sorted(Win(*row) for row in counted_wins(player_id).values_list(*fields, "finished_at"))


def scores(wins: Sequence[Win]) -> Iterator[tuple[Table, int, int, Win]]:
    """The score and tie-break that `wins`, in order of date, earn in each table, and by which."""
    if ranked := [win for win in wins if win.is_ranked]:
        fastest = min(ranked, key=lambda win: (win.elapsed_ms, win.moves))
        briefest = min(ranked, key=lambda win: (win.moves - win.par, win.elapsed_ms))
        yield Table.FASTEST, fastest.elapsed_ms, fastest.moves, fastest
        yield Table.PAR, briefest.moves - briefest.par, briefest.elapsed_ms, briefest
        yield Table.WINS, -len(ranked), 0, ranked[-1]
    if lengths := list(running_lengths(win.date for win in wins)):
        yield Table.STREAK, -max(lengths), 0, wins[lengths.index(max(lengths))]


def _rebuild(player_id: int, date: dt.date) -> None:
    wins, names = wins_of(player_id), {period: period.around(date) for period in Period}
    Standing.objects.filter(player=player_id, period__in=names.values()).delete()
    Standing.objects.bulk_create(
        Standing(
            player_id=player_id,
            period=name,
            table=table,
            score=score,
            tie_break=tie_break,
            reached_at=win.finished_at,
            game_id=win.game,
        )
        for period, name in names.items()
        for table, score, tie_break, win in scores(
            [each for each in wins if period.around(each.date) == name]
        )
    )
