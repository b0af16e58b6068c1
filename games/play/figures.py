"""A player's or a guest's own figures, over the games that their profile counts."""

import datetime as dt
from typing import Any, NamedTuple

from django.db.models import Case, Count, F, Q, Value, When

from accounts.visitors import Visitor
from core.database import FromNow
from games.engine.history import Status
from games.models import Game

WON = Q(result__status=Status.WON, result__voided=False)  # of a game
PERFECT = WON & Q(
    result__assisted=False,
    given_moves=0,
    result__moves=F("layout__par"),
    layout__par_at_least=F("layout__par"),
)

_WEEK = dt.timedelta(days=7)
_OUTCOME = Case(
    When(result=None, then=Value("unfinished")),
    When(~WON, then=Value("lost")),
    When(result__finished_at__gt=FromNow(-_WEEK), then=Value("this week")),
    When(result__finished_at__gt=FromNow(-2 * _WEEK), then=Value("week before")),
    default=Value("earlier"),
)
_COUNTS: Any = (
    Game.objects.filter(counts_on_profile=True, has_move=True)
    .values_list(_OUTCOME)
    .annotate(games=Count("*"))
)


class Figures(NamedTuple):
    won: int = 0
    lost: int = 0  # given up, out of time, or voided
    unfinished: int = 0
    # In the last seven days, and in the seven before: that needs no time zone, and has no Monday.
    won_this_week: int = 0
    won_the_week_before: int = 0

    @property
    def finished(self) -> int:
        return self.won + self.lost

    @property
    def win_rate(self) -> int | None:
        return win_rate(self.won, self.finished)


def figures_of(visitor: Visitor) -> Figures:
    counts = dict(_COUNTS.played_by(visitor))
    lost, unfinished = counts.pop("lost", 0), counts.pop("unfinished", 0)
    weeks = counts.get("this week", 0), counts.get("week before", 0)
    return Figures(sum(counts.values()), lost, unfinished, *weeks)


def win_rate(won: int, finished: int) -> int | None:
    """Returns the percentage of finished games that were won, rounded down: 100 means all."""
    return 100 * won // finished if finished else None
