"""The leaderboards of a deal or a daily, and the site-wide tables."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from django.db.models import Exists, OuterRef, Q
from django.db.models.lookups import LessThan

from games.dealing import dailies
from games.engine.variants import STANDARD, Variant, parse_variant
from games.models import Game, Result
from leaderboards.models import Standing, Table
from leaderboards.ranking import Ranking, Row, row_value
from leaderboards.ratings.labels import RatingLabel, rating_label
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
    rating: RatingLabel


@dataclass(frozen=True)
class RankedScore:
    rank: int
    username: str
    value: int  # milliseconds, moves over par, wins, days or rating points
    game: str
    rating: RatingLabel


@lru_cache
def daily_leaderboard(date: dt.date, by: By) -> Ranking[RankedWin]:
    wins = Result.objects.filter(on_boards=True, daily=date)
    return Ranking(f"daily:{date}", by, wins, (*_ORDER[by], "player_id"), _entry)


@lru_cache
def deal_leaderboard(number: int, by: By, variant: Variant = STANDARD) -> Ranking[RankedWin]:
    """Returns the leaderboard of a numbered deal, which has each player's best ranked win."""
    wins = Result.objects.filter(on_boards=True, deal=number, variant=str(variant))
    order = (*_ORDER[by], "game_id")
    better = Q(LessThan(row_value(order), row_value(map(OuterRef, order))))
    # Negated, it matches no leaderboard's index. SQLite could otherwise walk one for each row.
    own = Result.objects.filter(~Q(on_boards=False), player=OuterRef("player"))
    is_best = Q(~Exists(own.filter(better, deal=number, variant=str(variant))))
    name = f"deal:{deal_topic(number, variant)}"
    return Ranking(name, by, wins, (*_ORDER[by], "player_id"), _entry, is_best)


def leaderboard_of(game: Game, by: By) -> Ranking[RankedWin] | None:
    """Returns the leaderboard of the game's daily or numbered deal, if it has either."""
    if game.daily_id:
        return daily_leaderboard(game.daily_id, by)
    number = game.layout.number
    return deal_leaderboard(number, by, parse_variant(game.layout.variant)) if number else None


def deal_topic(number: int, variant: Variant) -> str:
    """Returns the name of a deal's leaderboards, for their socket: 617, or 617-8x2."""
    return str(number) if variant == STANDARD else f"{number}-{variant}"


def site_table(table: Table, period: Period) -> Ranking[RankedScore]:
    """Returns a site-wide table for this week, this month or all time."""
    return _site_table(table, period.around(dailies.today()))


@lru_cache
def _site_table(table: Table, named_period: str) -> Ranking[RankedScore]:
    rows = Standing.objects.filter(table=table, period=named_period)
    order = ("score", "tie_break", "reached_at", "player_id")
    entry = negated_entry if table in (Table.WINS, Table.STREAK) else _score_entry
    return Ranking(f"{table}:{named_period}", table, rows, order, entry)


def negated_entry(rank: int, row: Row, field: str = "score") -> RankedScore:
    """Makes the entry of a row whose `field` is stored negated, so that the highest sorts first."""
    return _score_entry(rank, row | {"score": -row[field]})


def _score_entry(rank: int, row: Row) -> RankedScore:
    rating = rating_label(row["rating_value"], row["rating_games"])
    return RankedScore(rank, row["name"], row["score"], row["game_id"], rating)


def _entry(rank: int, row: Row) -> RankedWin:
    rating = rating_label(row["rating_value"], row["rating_games"])
    return RankedWin(rank, row["name"], row["elapsed_ms"], row["moves"], row["game_id"], rating)
