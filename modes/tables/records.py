"""What shared tables keep about a player, for their download."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import F

from accounts.models import User
from games.models import Game
from games.models.game import GameQuerySet
from modes.tables.models import Deal, Seat


def seat_records(user: User) -> Iterable[Mapping[str, Any]]:
    seats = Seat.objects.filter(player=user).order_by("table__created_at", "number")
    rows: Iterable[Mapping[str, Any]] = seats.values(
        *("table", "colour", "status", "present_until"),
        seat=F("number"),
        turns=F("table__turns"),
        created_at=F("table__created_at"),
    )
    return rows


class OwnPart:
    """A player's part in the games at their tables, of which only a log may tell."""

    def __init__(self, user: User) -> None:
        seats = user.table_seats.all()
        self._deals = Deal.objects.filter(table__in=seats.values("table"))
        self._table_of = dict(self._deals.values_list("game", "table"))
        self._finished = set(seats.values_list("finished", flat=True))
        self._seated_at = {seat.table_id for seat in seats if seat.status == Seat.Status.SEATED}
        self._numbers = defaultdict(list)
        for seat in seats:
            self._numbers[seat.table_id].append(seat.number)

    def games(self) -> GameQuerySet:
        """Returns every game that they may have had a part in."""
        return Game.objects.filter(pk__in=self._deals.values("game"))

    def cut(self, record: dict[str, Any]) -> dict[str, Any] | None:
        """Returns what is theirs of a game's record, or None if they had no part in it.

        Someone who left before its end may not see the game, so they get only their own commands.
        """
        table_id = self._table_of.get(record["id"], "")
        numbers = self._numbers[table_id]
        own = [command for command in record["commands"] if command["seat"] in numbers]
        place = {"table": table_id, "seats": numbers, "finished": record["id"] in self._finished}
        if place["finished"] or (table_id in self._seated_at and (own or not record["result"])):
            return record | place
        return {"id": record["id"], "commands": own, **place} if own else None
