"""The leaderboards of a deal or a daily, and the site-wide tables."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from django.db.models import Exists, OuterRef, Q

from games.dealing import dailies
from games.models import Game, Result
from leaderboards.models import Standing, Table
from leaderboards.ranking import Ranking, Row, ahead_of
from leaderboards.standings import Period


class By(StrEnum):
    TIME = "time"
    MOVES = "moves"


_ORDER = {
    By.TIME: ("elapsed_ms", "moves", "finished_at"),
    By.MOVES: ("moves", "elapsed_ms", "finished_at"),
}


@dataclass(frozen=True)
class RankedWin:
    rank: int
    username: str
    elapsed_ms: int
    moves: int
    game: str


@dataclass(frozen=True)
class RankedScore:
    rank: int
    username: str
    value: int  # milliseconds, moves over par, wins or days
    game: str


def daily_leaderboard(date: dt.date, by: By) -> Ranking[RankedWin]:
    wins = Result.objects.filter(on_boards=True, daily=date)
    return Ranking(by, wins, (*_ORDER[by], "player_id"), _entry)


def deal_leaderboard(number: int, by: By) -> Ranking[RankedWin]:
    """Each player's best ranked win."""
    wins = Result.objects.filter(on_boards=True, deal=number)
    better = ahead_of({field: OuterRef(field) for field in (*_ORDER[by], "game_id")})
    is_best = Q(~Exists(wins.filter(better, player=OuterRef("player"))))
    return Ranking(by, wins, (*_ORDER[by], "player_id"), _entry, is_best)


def leaderboard_of(game: Game, by: By) -> Ranking[RankedWin] | None:
    if game.daily_id:
        return daily_leaderboard(game.daily_id, by)
    return deal_leaderboard(game.layout.number, by) if game.layout.number else None


def site_table(table: Table, period: Period) -> Ranking[RankedScore]:
    rows = Standing.objects.filter(table=table, period=period.around(dailies.today()))
    order = ("score", "tie_break", "reached_at", "player_id")
    return Ranking(table, rows, order, partial(_table_entry, table))


def _entry(rank: int, row: Row) -> RankedWin:
    return RankedWin(rank, row["name"], row["elapsed_ms"], row["moves"], row["game_id"])


def _table_entry(table: Table, rank: int, row: Row) -> RankedScore:
    is_count = table in (Table.WINS, Table.STREAK)
    return RankedScore(rank, row["name"], row["score"] * (-1 if is_count else 1), row["game_id"])
