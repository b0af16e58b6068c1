"""Pages and ranks of any ordered rows of players.

Counting 100,000 rows for each view is too slow, and stored ranks would all change with each win.
So a large leaderboard is counted from the nearest milestone: every 250th row, as of half a minute
ago. Beyond the first 250 places, a rank or a total can leave out what others have done since.
"""

import datetime as dt
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.core.cache import caches
from django.db.models import Expression, F, Field, Func, Q, QuerySet, Value, Window
from django.db.models.functions import RowNumber
from django.db.models.lookups import GreaterThanOrEqual, LessThan
from django.utils import timezone

from accounts.models import User
from core.caching import LAG_SECONDS, cached

PAGE_SIZE = 25
STEP = 250
LARGE = 5000  # a smaller leaderboard is counted whole, and so is always exact
_MILESTONE_SECONDS = 30
_RANKS_CACHED = 1000
# The cache may not count a row that is as new as this.
_NEW_FOR = dt.timedelta(seconds=2 * LAG_SECONDS)
PLAYER_COLUMNS = {
    "name": F("player__username"),
    "rating_value": F("player__rating__value"),
    "rating_games": F("player__rating__games"),
}

Ranked = TypeVar("Ranked")
Row = dict[str, Any]
Key = tuple[Any, ...]  # a row's values of the fields that order it


class Viewer(NamedTuple):
    """Whoever looks at a leaderboard, and their own row in it."""

    id: int | None
    row: Row | None


@dataclass(frozen=True)
class Page(Generic[Ranked]):
    """Some entries of a leaderboard, and the viewer's own as `me`."""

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
    """A leaderboard: rows of players, their order, and how a row becomes an entry."""

    name: str  # of its candidates, in the keys of caches
    by: str
    candidates: QuerySet[Any]
    # Ends with when the score was reached, and then the player, so that every row has one rank.
    order: Sequence[str]
    entry: Callable[[int, Row], Ranked]
    # Picks each player's best row, where a player can have several.
    is_best: Q | None = None

    @cached_property
    def rows(self) -> QuerySet[Any]:
        """Returns the candidates of the players who are not banned."""
        banned = User.objects.filter(is_active=False).values("pk")
        return self.candidates.filter(~Q(player_id__in=banned))

    def page(self, number: int, viewer_id: int | None, size: int = PAGE_SIZE) -> Page[Ranked]:
        """Returns a page as it is now. `size` is at most `PAGE_SIZE`."""
        first, own = (number - 1) * size, self.viewer(viewer_id).row
        rows, total = self._read_page(first)
        rank = 0
        if own:
            rank = first + rows.index(own) + 1 if own in rows else self._rank_of(own)
        return self._page_of(number, size, rows, total, own, rank)

    def cached_page(self, number: int, viewer: Viewer, size: int = PAGE_SIZE) -> Page[Ranked]:
        """Returns a page that may lack what others have just done, but not what the viewer has."""
        first, own = (number - 1) * size, viewer.row
        rows, total = cached(f"{self.name}:{self.by}:{first}", lambda: self._read_page(first))
        rank = 0
        if own:
            rank = first + rows.index(own) + 1 if own in rows else self._cached_rank_of(own)
        listed = next((row for row in rows if row["player_id"] == viewer.id), None)
        has_moved = listed != own and (listed or first < rank <= first + size)
        is_new = own and abs(timezone.now() - own[self.order[-2]]) < _NEW_FOR
        if has_moved or is_new:
            return self.page(number, viewer.id, size)
        return self._page_of(number, size, rows, total, own, rank)

    def page_among(
        self, players: Collection[int], number: int, viewer_id: int | None, size: int = PAGE_SIZE
    ) -> Page[Ranked]:
        """Returns a page of only these players' rows. They are few, so they are sorted here."""
        rows = sorted(self._named.filter(player__in=players), key=itemgetter(*self.order))
        ranked = {row["player_id"]: self.entry(rank, row) for rank, row in enumerate(rows, 1)}
        entries = list(ranked.values())[(number - 1) * size :][:size]
        return Page(self.by, number, size, len(rows), entries, ranked.get(viewer_id), True)

    def viewer(self, player_id: int | None) -> Viewer:
        """Looks a player's own row up, which is never cached."""
        # Not `first()`, which sorts: the database would walk the whole leaderboard for the one row.
        rows = self._named.filter(player=player_id) if player_id else []
        return Viewer(player_id, next(iter(rows), None))

    def place_of(self, player_id: int | None) -> tuple[int, int] | None:
        """Returns the player's rank and the total, if they have a row."""
        own = self.viewer(player_id).row
        if not own:
            return None
        rank = self._rank_of(own)
        return rank, max(rank, self.total())

    def total(self) -> int:
        """Returns how many players are ranked."""
        marks = self._milestones()
        if not marks:
            return self._count(self.rows)
        return (len(marks) - 1) * STEP + self._count(self._best.filter(self._from(marks[-1])))

    def _page_of(
        self, number: int, size: int, rows: list[Row], total: int, own: Row | None, rank: int
    ) -> Page[Ranked]:
        """Makes a page of `rows`, for a viewer whose `own` row has that `rank`."""
        first = (number - 1) * size
        entries = [self.entry(*ranked) for ranked in enumerate(rows[:size], first + 1)]
        me = self.entry(rank, own) if own else None
        return Page(self.by, number, size, max(total, rank), entries, me)

    def _read_page(self, first: int) -> tuple[list[Row], int]:
        """Returns the rows that follow the `first` best, and the total."""
        in_order = self._named.order_by(*self.order)
        if not first:
            rows = list(in_order[:PAGE_SIZE])
            return rows, len(rows) if len(rows) < PAGE_SIZE else self.total()
        total = self.total()
        if first >= total:
            return [], total
        marks = self._milestones()
        passed = max(min(first // STEP, len(marks) - 1), 0)
        rest = in_order.filter(self._from(marks[passed])) if passed else in_order
        return list(rest[first - passed * STEP :][:PAGE_SIZE]), total

    def _cached_rank_of(self, row: Row) -> int:
        """Finds a row among the cached leaders, or else counts its rank."""

        def read_leaders() -> list[tuple[int, int]]:
            leaders = self._best.order_by(*self.order).values_list("player_id", self.order[0])
            return list(leaders[:_RANKS_CACHED])

        leaders = cached(f"{self.name}:{self.by}:leaders", read_leaders)
        own = row["player_id"], row[self.order[0]]
        return leaders.index(own) + 1 if own in leaders else self._rank_of(row)

    def _rank_of(self, row: Row) -> int:
        """Counts the rows that are ahead of one, from the nearest milestone."""
        key, marks = tuple(row[field] for field in self.order), self._milestones()
        ahead = Q(LessThan(row_value(self.order), row_value(map(Value, key))))
        passed = bisect_right(marks, key) - 1
        if passed <= 0:
            return self._count(self.rows.filter(ahead)) + 1
        return passed * STEP + self._count(self._best.filter(self._from(marks[passed]), ahead)) + 1

    def _from(self, key: Key) -> Q:
        """Matches the row with this key, and all that are behind it."""
        return Q(GreaterThanOrEqual(row_value(self.order), row_value(map(Value, key))))

    def _milestones(self) -> list[Key]:
        """Returns the key of every `STEP`th row, from the first. A small leaderboard has none."""
        cache, name = caches["local"], f"milestones:{self.name}:{self.by}"
        keys: list[Key] = cache.get(name, [])
        # One request makes new ones, while the others go on with the old.
        if cache.add(f"{name}:are-fresh", True, _MILESTONE_SECONDS):
            placed = self._best.annotate(place=Window(RowNumber(), order_by=list(self.order)))
            marks = placed.alias(rest=(F("place") - 1) % STEP).filter(rest=0)
            is_large = self._best[LARGE - 1 :].exists()
            keys = sorted(marks.values_list(*self.order)) if is_large else []
            cache.set(name, keys, 10 * _MILESTONE_SECONDS)
        return keys

    @cached_property
    def _best(self) -> QuerySet[Any]:
        return self.rows.filter(self.is_best) if self.is_best else self.rows

    @cached_property
    def _named(self) -> QuerySet[Any, Row]:
        """Returns each player's best row, with their name and rating."""
        return self._best.values(*self.order, "game_id", **PLAYER_COLUMNS)

    def _count(self, rows: QuerySet[Any]) -> int:
        """Counts the players of some rows. If any row of a player is ahead, so is their best."""
        return rows.values("player_id").distinct().count() if self.is_best else rows.count()


def row_value(parts: Iterable[str | Expression | F]) -> Func:
    """Returns an SQL row value. Two compare as their rows sort, and so bound a scan of an index."""
    return Func(*parts, template="(%(expressions)s)", output_field=Field())
