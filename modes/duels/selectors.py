"""Reading duels."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet

from accounts.visitors import Visitor
from core.database import FromNow
from games.models import Contest, Game
from modes.duels.models import Duel, DuelOutcome, Kind, Role, Side

MOST_RIVALS = 5


class Record(NamedTuple):
    """A player's outcomes against one rival, or against all."""

    rival: str = ""
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn


class Challenge(NamedTuple):
    duel: str
    rival: str
    open_until: dt.datetime


def duels() -> QuerySet[Duel]:
    sides = Side.objects.select_related("player__rating", "entrant__game__layout")
    return Duel.objects.prefetch_related(Prefetch("sides", sides))


def duel_with(side_id: str) -> Duel | None:
    """Returns the duel that has this side."""
    return _duel_from(Side.objects.filter(duel__sides=side_id))


def duel_of(game: Game) -> Duel:
    duel = _duel_from(Side.objects.filter(duel__sides__entrant__game=game))
    assert duel is not None
    return duel


def _duel_from(sides: QuerySet[Side]) -> Duel | None:
    """Reads a duel in one query, so that its sides are of one moment."""
    sides = sides.select_related("duel", "player__rating", "entrant__game__layout")
    if not sides:
        return None
    duel = sides[0].duel
    duel.by_role = {side.role: side for side in sides}
    for side in sides:
        side.duel = duel
    return duel


def held_duel(duel_id: str) -> Duel:
    """Returns a duel, locked for the transaction with the lock that the end of its games takes."""
    Contest.objects.select_for_update(of=["self"]).filter(duel=duel_id).exists()
    duel = duel_with(duel_id)
    assert duel is not None
    return duel


def sides_of(visitor: Visitor) -> QuerySet[Side]:
    if visitor.user_id:
        return Side.objects.filter(player=visitor.user_id)
    return Side.objects.none() if visitor.is_new else Side.objects.filter(guest_id=visitor.guest_id)


def duels_of(visitor: Visitor) -> QuerySet[Duel]:
    """Returns the visitor's duels, the newest first."""
    return duels().filter(pk__in=sides_of(visitor).values("duel")).order_by("-created_at")


def record_of(player_id: int) -> Record:
    return Record(**Side.objects.filter(player=player_id).aggregate(**_counts()))


def head_to_head(player_id: int, rival_id: int | None = None) -> list[Record]:
    """Returns the player's record against one rival, or else against those met most."""
    theirs = Side.objects.filter(player=player_id).exclude(outcome="")
    rivals = Side.objects.filter(duel__in=theirs.values("duel"), player__is_active=True)
    rivals = rivals.filter(player=rival_id) if rival_id else rivals.exclude(player=player_id)
    rows = rivals.values("player__username").annotate(**_counts(), played=Count("pk"))
    return [
        Record(row["player__username"], won=row["lost"], lost=row["won"], drawn=row["drawn"])
        for row in rows.order_by("-played", "player__username")[:MOST_RIVALS]
    ]


def open_challenges() -> QuerySet[Side]:
    """Returns the sides of those who have yet to answer a challenge."""
    return Side.objects.filter(role=Role.SECOND, entrant=None, duel__open_until__isnull=False)


_CHALLENGES = (
    open_challenges()
    .filter(duel__sides__role=Role.FIRST, duel__sides__player__is_active=True)
    .filter(duel__open_until__gt=FromNow())
    .values_list("duel", "duel__sides__player__username", "duel__open_until")
    .order_by("duel__open_until")
)


def challenges_to(player_id: int) -> list[Challenge]:
    """Returns the challenges that a player can answer, the first to lapse first."""
    return list(map(Challenge._make, _CHALLENGES.filter(player=player_id)))


def challenges_under_way(player_id: int) -> dict[int, str]:
    """Returns the ids of the player's challenges that have not closed, by their rivals' ids."""
    unclosed = Side.objects.filter(
        player=player_id, duel__kind=Kind.CHALLENGE, duel__closed_at=None
    )
    rivals = Side.objects.filter(duel__in=unclosed.values("duel"), player__isnull=False)
    return dict(rivals.exclude(player=player_id).values_list("player", "duel"))


def _counts() -> dict[str, Count]:
    return {outcome.value: Count("pk", filter=Q(outcome=outcome)) for outcome in DuelOutcome}
