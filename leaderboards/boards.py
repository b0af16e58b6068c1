"""The time and moves boards of a deal or a daily: queries over results."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, cast

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Game, Result

PAGE_SIZE = 25


class By(StrEnum):
    TIME = "time"
    MOVES = "moves"


# The player breaks the last tie, so that every row has one rank, on any page.
_ORDER = {
    By.TIME: ("elapsed_ms", "moves", "finished_at", "player_id"),
    By.MOVES: ("moves", "elapsed_ms", "finished_at", "player_id"),
}


@dataclass(frozen=True)
class Entry:
    rank: int
    username: str
    elapsed_ms: int
    moves: int
    game: str


@dataclass(frozen=True)
class Page:
    by: By
    number: int
    size: int
    total: int
    entries: list[Entry]
    me: Entry | None

    @property
    def me_is_elsewhere(self) -> bool:
        return self.me is not None and self.me not in self.entries

    @property
    def has_next(self) -> bool:
        return self.number * self.size < self.total


class Board:
    """Each player's best ranked win."""

    def __init__(self, results: QuerySet[Result], by: By) -> None:
        self.by = by
        self._results = results

    @classmethod
    def of_daily(cls, date: dt.date, by: By) -> "Board":
        return cls(_ranked_wins().filter(daily=date), by)

    @classmethod
    def of_deal(cls, number: int, by: By) -> "Board":
        order = (*_ORDER[by][:-1], "game_id")
        own_better = Result.objects.filter(
            _ahead_of({field: OuterRef(field) for field in order}),
            on_boards=True,
            deal=number,
            player=OuterRef("player"),
        )
        return cls(_ranked_wins().filter(~Exists(own_better), deal=number), by)

    @classmethod
    def of_game(cls, game: Game, by: By) -> "Board | None":
        if game.daily_id:
            return cls.of_daily(game.daily_id, by)
        return cls.of_deal(game.layout.number, by) if game.layout.number else None

    def total(self) -> int:
        return self._results.count()

    def page(self, number: int, viewer_id: int | None, size: int = PAGE_SIZE) -> Page:
        total, first = self.total(), (number - 1) * size
        rows = self._rows()[first : first + size] if first < total else []
        entries = [_entry(rank, row) for rank, row in enumerate(rows, first + 1)]
        me = self.entry_of(viewer_id) if viewer_id else None
        return Page(self.by, number, size, total, entries, me)

    def entry_of(self, player_id: int) -> Entry | None:
        # Not sorted, or the database would walk the whole board in order to find the one row.
        for row in self._rows().filter(player=player_id).order_by():
            ahead = _ahead_of({field: row[field] for field in _ORDER[self.by]})
            return _entry(self._results.filter(ahead).count() + 1, row)
        return None

    def _rows(self) -> QuerySet[Result, dict[str, Any]]:
        order = _ORDER[self.by]
        rows = self._results.values(*order, "game_id", name=F("player__username"))
        return cast("QuerySet[Result, dict[str, Any]]", rows.order_by(*order))


def _ranked_wins() -> QuerySet[Result]:
    banned = User.objects.filter(is_active=False).values("pk")
    return Result.objects.filter(~Q(player_id__in=banned), on_boards=True)


def _ahead_of(key: dict[str, Any]) -> Q:
    """Rows that sort before `key`, written so that the first field bounds an index scan."""
    (field, value), *rest = key.items()
    less = Q(**{f"{field}__lt": value})
    return Q(**{f"{field}__lte": value}) & (less | _ahead_of(dict(rest))) if rest else less


def _entry(rank: int, row: dict[str, Any]) -> Entry:
    return Entry(rank, row["name"], row["elapsed_ms"], row["moves"], row["game_id"])
