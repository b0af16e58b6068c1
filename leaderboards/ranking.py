"""Pages and ranks of any ordered rows of players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from django.db.models import F, Q, QuerySet

from accounts.models import Follow, User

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
    is_narrowed: bool = False

    @property
    def me_is_elsewhere(self) -> bool:
        return self.me is not None and self.me not in self.entries

    @property
    def has_next(self) -> bool:
        return self.number * self.size < self.total


@dataclass(frozen=True)
class Ranking(Generic[Ranked]):
    by: str
    candidates: QuerySet[Any]
    # Ends with the player, so that every row has one rank, on any page.
    order: Sequence[str]
    entry: Callable[[int, Row], Ranked]
    # Picks each player's best row, where a player can have several.
    is_best: Q | None = None
    is_narrowed: bool = False  # to the viewer and the players whom they follow

    @property
    def rows(self) -> QuerySet[Any]:
        banned = User.objects.filter(is_active=False).values("pk")
        return self.candidates.filter(~Q(player_id__in=banned))

    def among_followed_by(self, viewer_id: int) -> Self:
        followed = Follow.objects.filter(follower=viewer_id).values_list("followed", flat=True)
        candidates = self.candidates.filter(player__in=[viewer_id, *followed])
        return replace(self, candidates=candidates, is_narrowed=True)

    def total(self) -> int:
        return self._count_players(self.rows)

    def page(self, number: int, viewer_id: int | None, size: int = PAGE_SIZE) -> Page[Ranked]:
        total, first = self.total(), (number - 1) * size
        rows = self._named().order_by(*self.order)[first : first + size] if first < total else []
        entries = [self.entry(rank, row) for rank, row in enumerate(rows, first + 1)]
        me = self.entry_of(viewer_id) if viewer_id else None
        return Page(self.by, number, size, total, entries, me, self.is_narrowed)

    def entry_of(self, player_id: int) -> Ranked | None:
        # Not sorted, or the database would walk the whole leaderboard in order to find the one row.
        for row in self._named().filter(player=player_id):
            ahead = ahead_of({field: row[field] for field in self.order})
            return self.entry(self._count_players(self.rows.filter(ahead)) + 1, row)
        return None

    def _named(self) -> Any:
        best = self.rows.filter(self.is_best or Q())
        return best.values(*self.order, "game_id", name=F("player__username"))

    def _count_players(self, rows: QuerySet[Any]) -> int:
        """If any row of a player is ahead, so is their best: counting players is enough."""
        return (rows.values("player").distinct() if self.is_best else rows).count()


def ahead_of(key: Row) -> Q:
    """Rows that sort before `key`, written so that the first field bounds an index scan."""
    (field, value), *rest = key.items()
    less = Q(**{f"{field}__lt": value})
    return Q(**{f"{field}__lte": value}) & (less | ahead_of(dict(rest))) if rest else less
