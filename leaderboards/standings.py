"""Keeping the site-wide tables, which would be too slow to work out for each request.

A player's rows are made anew from their results, in the transaction that changes one.
"""

import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.play.endings import Ending
from leaderboards.daily_streaks import WINS_ON_DAILIES, Mark, mark_of, running_lengths
from leaderboards.models import Standing, Table


class Period(models.TextChoices):
    WEEK = "week", gettext_lazy("This week")
    MONTH = "month", gettext_lazy("This month")
    ALL = "all", gettext_lazy("All time")

    def around(self, date: dt.date) -> str:
        """Returns the stored name of the period that holds `date`. Weeks start on Monday."""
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
    """Rebuilds the standings of a player whose win of a daily was stored, voided or restored."""
    result = ending.result
    if result.is_won and result.player_id and result.daily_id:
        _rebuild(result.player_id, [result.daily_id])


def follow_guest(user: User, **kwargs: Any) -> None:
    """Rebuilds a player's standings, if they caught up on a daily before signing in."""
    if dates := {win.date for win in wins_of(user.pk) if not win.is_ranked}:
        _rebuild(user.pk, dates)


def wins_of(player_id: int) -> list[Win]:
    """Returns the wins that count for a streak, in order of date: the first of each daily."""
    fields = "daily", "game", "on_boards", "elapsed_ms", "moves", "daily__layout__par"
    wins = WINS_ON_DAILIES.filter(player=player_id)
    rows = wins.values_list("game__contest", "late", *fields, "finished_at")
    first: dict[dt.date, Win] = {}
    for is_attempt, late, *row in sorted(rows, key=itemgetter(-1)):
        win = Win(*row)
        if mark_of(win.date, is_attempt, late, win.finished_at) is not Mark.WON_LATER:
            first.setdefault(win.date, win)
    return sorted(first.values())


def scores(wins: Sequence[Win]) -> Iterator[tuple[Table, int, int, Win]]:
    """Yields each table, the score and tie-break that `wins` earn in it, and the win that did.

    `wins` are in order of date.
    """
    if ranked := [win for win in wins if win.is_ranked]:
        fastest = min(ranked, key=lambda win: (win.elapsed_ms, win.moves))
        briefest = min(ranked, key=lambda win: (win.moves - win.par, win.elapsed_ms))
        yield Table.FASTEST, fastest.elapsed_ms, fastest.moves, fastest
        yield Table.PAR, briefest.moves - briefest.par, briefest.elapsed_ms, briefest
        yield Table.WINS, -len(ranked), 0, ranked[-1]
    if lengths := list(running_lengths(win.date for win in wins)):
        yield Table.STREAK, -max(lengths), 0, wins[lengths.index(max(lengths))]


def _rebuild(player_id: int, dates: Collection[dt.date]) -> None:
    """Replaces the player's standings in every period that holds one of `dates`."""
    # Staff may void one result just as the player wins another.
    User.objects.select_for_update(no_key=True).filter(pk=player_id).exists()
    wins = wins_of(player_id)
    names = {period.around(date): period for period in Period for date in dates}
    Standing.objects.filter(player=player_id, period__in=names).delete()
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
        for name, period in names.items()
        for table, score, tie_break, win in scores(
            [win for win in wins if period.around(win.date) == name]
        )
    )
