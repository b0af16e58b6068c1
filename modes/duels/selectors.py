"""Reading duels."""

import datetime as dt
from typing import Any, NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.visitors import Visitor
from core import prepared
from games.models import Contest
from modes.duels.models import Duel, DuelOutcome, Role, Side

MOST_RIVALS = 5


class Record(NamedTuple):
    """Against one rival, or against all."""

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
    """In one query, so that all its sides are of one moment."""

    def all_sides(pk: str) -> QuerySet[Side]:
        sides = Side.objects.filter(duel__sides=pk)
        return sides.select_related("duel", "player__rating", "entrant__game__layout")

    if not (sides := prepared.fetch("sides of a duel", all_sides, side_id)):
        return None
    duel: Duel = sides[0].duel
    duel.by_role = {side.role: side for side in sides}
    for side in sides:
        side.duel = duel
    return duel


def held_duel(duel_id: str) -> Duel:
    """Locked until the transaction ends, with the lock that the end of its games takes."""
    Contest.objects.select_for_update(of=["self"]).filter(duel=duel_id).exists()
    duel = duel_with(duel_id)
    assert duel is not None
    return duel


def sides_of(visitor: Visitor) -> QuerySet[Side]:
    if visitor.user_id:
        return Side.objects.filter(player=visitor.user_id)
    return (
        Side.objects.filter(guest_id=visitor.guest_id) if visitor.guest_id else Side.objects.none()
    )


def duels_of(visitor: Visitor) -> QuerySet[Duel]:
    """The newest first."""
    return duels().filter(pk__in=sides_of(visitor).values("duel")).order_by("-created_at")


def record_of(player_id: int) -> Record:
    return Record(**Side.objects.filter(player=player_id).aggregate(**_counts()))


def head_to_head(player_id: int, rival_id: int | None = None) -> list[Record]:
    """Against one rival, or else against those whom the player has met most."""
    theirs = Side.objects.filter(player=player_id).exclude(outcome="")
    rivals = Side.objects.filter(duel__in=theirs.values("duel"), player__is_active=True)
    rivals = rivals.filter(player=rival_id) if rival_id else rivals.exclude(player=player_id)
    rows = rivals.values("player__username").annotate(**_counts(), played=Count("pk"))
    return [
        Record(it["player__username"], won=it["lost"], lost=it["won"], drawn=it["drawn"])
        for it in rows.order_by("-played", "player__username")[:MOST_RIVALS]
    ]


def open_challenges() -> QuerySet[Side]:
    """The sides of those who have yet to answer."""
    return Side.objects.filter(role=Role.SECOND, entrant=None, duel__open_until__isnull=False)


def challenges_to(player_id: int) -> prepared.Later[list[Challenge]]:
    """Those that they can answer, the first to lapse first."""

    def theirs(player: int, now: dt.datetime) -> QuerySet[Side, Any]:
        duels = open_challenges().filter(player=player, duel__open_until__gt=now).values("duel")
        rivals = Side.objects.filter(duel__in=duels, role=Role.FIRST, player__is_active=True)
        rivals = rivals.order_by("duel__open_until")
        return rivals.values_list("duel", "player__username", "duel__open_until")

    def named(rows: list[Any]) -> list[Challenge]:
        return [Challenge(*row) for row in rows]

    return prepared.later("challenges to a player", theirs, player_id, timezone.now(), then=named)


def _counts() -> dict[str, Count]:
    return {it.value: Count("pk", filter=Q(outcome=it)) for it in DuelOutcome}
