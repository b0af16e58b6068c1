"""How a player's stored results are counted towards a badge."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.functional import Promise

from games.models import Unranked
from leaderboards.daily_streaks import Mark, mark_of, streaks_in

_DAY = dt.timedelta(days=1)


class Sight(StrEnum):
    """Which of a player's games someone may learn of, as `games_on_profile` has it."""

    ALL = "all"
    PUBLIC = "public"  # with lessons and puzzles
    CONTESTS = "contests"


_SEEN = {
    Sight.ALL: Q(),
    Sight.PUBLIC: Q(game__public=True) | Q(game__exercise=True),
    Sight.CONTESTS: Q(game__public=True, game__contest=True),
}
_OWN_WORK = Q(game__imported=False, game__given_moves=0) & ~Q(game__unranked_reason=Unranked.BOT)


class Scope(NamedTuple):
    """A player, and how much of their play is to be counted."""

    player_id: int
    sight: Sight = Sight.ALL

    def narrow(self, rows: QuerySet[Any], player: str = "player") -> QuerySet[Any]:
        """Returns those of the rows, each with a `game`, that may count towards any badge."""
        return rows.filter(_OWN_WORK, _SEEN[self.sight], **{player: self.player_id})


class Way(NamedTuple):
    """A button that leads to more of what is counted. It opens a page, or else starts a game."""

    label: str | Promise
    url: Any = ""
    field: str = ""  # of the form that starts a game
    value: str = ""


class Step(NamedTuple):
    """The moment at which a count went up by one, and the game that did it."""

    at: dt.datetime
    game_id: str


class Tally(NamedTuple):
    steps: list[Step]
    so_far: int  # fewer than the steps, if the count can fall


@dataclass(frozen=True, eq=False)
class Count:
    """Something that badges count: a player's rows, of which each has a `game`."""

    rows: Callable[[Scope], QuerySet[Any]]
    way: Way
    at: str = "finished_at"  # the field that has a row's moment
    once_for: str = "game"  # of rows that share this field's value, only the first counts

    def tally(self, scope: Scope, most: int) -> Tally:
        """Counts from the start, and stops at `most`."""
        rows = self.rows(scope).order_by(self.at, "pk").values_list(self.at, "pk", self.once_for)
        steps = list(islice(_firsts(rows[:most] if self.once_for == "game" else rows), most))
        return Tally(steps, len(steps))

    def may_rise_by(self, game_id: str, scope: Scope, most: int) -> bool:
        """Returns whether a game could be one of the first `most` steps. It is quick to say no."""
        rows = self.rows(scope)
        at = next(iter(rows.filter(game=game_id).values_list(self.at, flat=True)), None)
        return at is not None and not self._has_reached(rows.filter(**{f"{self.at}__lt": at}), most)

    def _has_reached(self, rows: QuerySet[Any], goal: int) -> bool:
        return rows.values(self.once_for).distinct()[goal - 1 :].exists()


class DailyStreak(Count):
    """A count of the days in a row whose dailies were won in time to keep a streak."""

    def tally(self, scope: Scope, most: int) -> Tally:
        rows = self.rows(scope).order_by(self.at, "pk")
        marks: dict[dt.date, Mark] = {}
        steps: list[Step] = []
        wins = rows.values_list("pk", "daily", "game__contest", "late", "finished_at")
        for game_id, date, is_attempt, late, at in wins.iterator():
            mark = mark_of(date, is_attempt, late, at)
            if mark is not Mark.WON_LATER:
                marks[date] = mark
                # Catching up can join two runs, and so take several steps at once.
                steps += [Step(at, game_id)] * (_run_through(date, marks) - len(steps))
                if len(steps) >= most:
                    break
        return Tally(steps[:most], streaks_in(marks).current)

    def _has_reached(self, rows: QuerySet[Any], goal: int) -> bool:
        return False  # no number of wins proves it


def _firsts(rows: Iterable[tuple[dt.datetime, str, object]]) -> Iterator[Step]:
    seen = set()
    for at, game_id, value in rows:
        if value not in seen:
            seen.add(value)
            yield Step(at, game_id)


def _run_through(date: dt.date, won: dict[dt.date, Mark]) -> int:
    """Returns the length of the unbroken run of dates that has `date` in it."""
    first = last = date
    while first - _DAY in won:
        first -= _DAY
    while last + _DAY in won:
        last += _DAY
    return (last - first).days + 1
