"""Pages and ranks of any ordered rows of players."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db.models import Expression, F, Field, Func, IntegerField, Q, QuerySet, Value
from django.db.models.lookups import GreaterThanOrEqual, LessThan

from accounts.models import User
from core import prepared
from core.serving.sharing import read_once
from leaderboards import milestones
from leaderboards.milestones import STEP, Key

PAGE_SIZE = 25

Ranked = TypeVar("Ranked")
Row = dict[str, Any]


@dataclass(frozen=True)
class Page(Generic[Ranked]):
    by: str
    number: int
    size: int
    total: int
    entries: list[Ranked]
    me: Ranked | None
    is_narrowed: bool = False  # to a club, or to the viewer and those whom they follow

    @property
    def me_is_elsewhere(self) -> bool:
        return self.me is not None and self.me not in self.entries

    @property
    def me_if_here(self) -> Ranked | None:
        return None if self.me_is_elsewhere else self.me

    @property
    def has_next(self) -> bool:
        return self.number * self.size < self.total


@dataclass(frozen=True)
class Ranking(Generic[Ranked]):
    name: str  # of its candidates, in the keys of caches
    by: str
    candidates: QuerySet[Any]
    # Ends with the player, so that every row has one rank, on any page.
    order: Sequence[str]
    entry: Callable[[int, Row], Ranked]
    # Picks each player's best row, where a player can have several.
    is_best: Q | None = None

    @cached_property
    def rows(self) -> QuerySet[Any]:
        banned = User.objects.filter(is_active=False).values("pk")
        return self.candidates.filter(~Q(player_id__in=banned))

    def page(self, number: int, viewer_id: int | None, size: int = PAGE_SIZE) -> Page[Ranked]:
        """`size` is at most `PAGE_SIZE`. The viewer's own row is never out of date."""
        first, own = (number - 1) * size, self._row_of(viewer_id) if viewer_id else None
        (rows, total), rank = self._page(first), 0
        if own and own in rows:
            rank = first + rows.index(own) + 1
        elif own:
            rank = self._rank_of(own)
            if first < rank <= first + size:
                rows, total = self._page(first, afresh=True)
        entries = [self.entry(*ranked) for ranked in enumerate(rows[:size], first + 1)]
        me = self.entry(rank, own) if own else None
        return Page(self.by, number, size, max(total, rank), entries, me)

    def page_among(
        self,
        players: Collection[int] | None,
        number: int,
        viewer_id: int | None,
        size: int = PAGE_SIZE,
    ) -> Page[Ranked]:
        """With `players`, only theirs. They are few, so they are sorted here."""
        if players is None:
            return self.page(number, viewer_id, size)
        theirs = self._named(self._best.filter(player__in=players))
        rows = sorted(theirs, key=itemgetter(*self.order))
        ranked = {row["player_id"]: self.entry(rank, row) for rank, row in enumerate(rows, 1)}
        entries = list(ranked.values())[(number - 1) * size :][:size]
        return Page(self.by, number, size, len(rows), entries, ranked.get(viewer_id), True)

    def place_of(self, player_id: int) -> tuple[int, int] | None:
        """The player's rank, and the total."""
        if not (own := self._row_of(player_id)):
            return None
        return (rank := self._rank_of(own)), max(rank, self.total())

    def total(self) -> int:
        if not (marks := self._milestones()):
            return self._count("all", lambda: self.rows)
        return (len(marks) - 1) * STEP + self._count("from", self._from, *marks[-1])

    def _page(self, first: int, *, afresh: bool = False) -> tuple[list[Row], int]:
        """Its rows, and the total."""
        return read_once((self.name, self.by, first), lambda: self._read_page(first), afresh=afresh)

    def _read_page(self, first: int) -> tuple[list[Row], int]:
        if not first:
            rows = self._fetch("first", lambda: self._in_order(self._best)[:PAGE_SIZE])
            return rows, len(rows) if len(rows) < PAGE_SIZE else self.total()
        if first >= (total := self.total()):
            return [], total
        marks = self._milestones()
        passed = max(min(first // STEP, len(marks) - 1), 0)
        rest = self._from(*map(Value, marks[passed])) if passed else self._best
        return list(self._in_order(rest)[first - passed * STEP :][:PAGE_SIZE]), total

    def _row_of(self, player_id: int) -> Row | None:
        # Not sorted, or the database would walk the whole leaderboard in order to find the one row.
        rows = self._fetch("own", lambda it: self._named(self._best.filter(player=it)), player_id)
        return rows[0] if rows else None

    def _rank_of(self, row: Row) -> int:
        key, marks = tuple(row[field] for field in self.order), self._milestones()
        if (passed := bisect_right(marks, key) - 1) <= 0:
            return self._count("ahead", lambda *it: self.rows.filter(self._ahead_of(it)), *key) + 1

        def between(*keys: Expression) -> QuerySet[Any]:
            return self._from(*keys[len(key) :]).filter(self._ahead_of(keys[: len(key)]))

        return passed * STEP + self._count("between", between, *key, *marks[passed]) + 1

    def _from(self, *key: Expression) -> QuerySet[Any]:
        return self._best.filter(GreaterThanOrEqual(together(self.order), together(key)))

    def _ahead_of(self, key: Sequence[Expression]) -> Q:
        return Q(LessThan(together(self.order), together(key)))

    def _milestones(self) -> list[Key]:
        return milestones.of(f"{self.name}:{self.by}", self._best, self.order)

    @cached_property
    def _best(self) -> QuerySet[Any]:
        return self.rows.filter(self.is_best) if self.is_best else self.rows

    def _named(self, rows: QuerySet[Any]) -> Any:
        rating = {f"rating_{name}": F(f"player__rating__{name}") for name in ("value", "games")}
        return rows.values(*self.order, "game_id", name=F("player__username"), **rating)

    def _in_order(self, rows: QuerySet[Any]) -> Any:
        return self._named(rows).order_by(*self.order)

    def _count(self, what: str, rows: Callable[..., QuerySet[Any]], *values: Any) -> int:
        """If any row of a player is ahead, so is their best: counting players is enough."""
        template = "COUNT(DISTINCT %(expressions)s)" if self.is_best else "COUNT(%(expressions)s)"
        players = Func("player_id", template=template, output_field=IntegerField())
        return int(self._fetch(what, lambda *it: rows(*it).values_list(players), *values)[0][0])

    def _fetch(self, what: str, build: Callable[..., Any], *values: Any) -> list[Any]:
        return prepared.fetch((self.name, self.by, what), build, *values)


def together(parts: Iterable[str | Expression | F]) -> Func:
    """SQL's row value. Two compare as their rows sort, and so bound a scan of an index."""
    return Func(*parts, template="(%(expressions)s)", output_field=Field())
