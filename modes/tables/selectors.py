"""Finding tables, and a table as clients are told it."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import Prefetch
from typing_extensions import TypedDict

from accounts.visitors import Visitor
from core.ids import is_id
from games import limits
from games.play.loaded import Play
from modes.tables.models import Seat, Table, Turns
from modes.tables.refusals import NoSuchTable
from modes.tables.seating import turn_among

_WITH_SEATS = Table.objects.prefetch_related(
    Prefetch("seats", Seat.objects.select_related("player"))
)


class TableSeat(TypedDict):
    seat: int
    name: str
    initial: str
    present: bool
    colour: int


class Seats(TypedDict):
    """What is the same for all who read one language, and changes without a move."""

    id: str
    game: str
    turns: str
    host: int | None
    seats: list[TableSeat]


class TableState(Seats):
    turn: int | None
    you: int | None


def find_table(table_id: str) -> Table:
    """Returns a table with its game and its seats, or raises `NoSuchTable`."""
    if is_id(table_id):
        with suppress(Table.DoesNotExist):
            return _WITH_SEATS.select_related("game__layout", "game__result").get(pk=table_id)
    raise NoSuchTable


def find_tables(table_ids: Collection[str]) -> dict[str, Table]:
    return _WITH_SEATS.in_bulk(table_ids)


def seats_of(table: Table) -> Seats:
    return {
        "id": table.id,
        "game": table.game_id,
        "turns": table.turns,
        "host": table.host.number if table.host else None,
        "seats": [
            {
                "seat": seat.number,
                "name": str(seat),
                "initial": seat.initial,
                "present": seat.is_present,
                "colour": seat.colour,
            }
            for seat in table.seated
        ],
    }


def table_state(table: Table, visitor: Visitor) -> TableState:
    """Returns the table with whose turn it is, for which it reads the game's log."""
    limits.spend_on_logs(visitor, table.game)
    numbers, seat = [seat.number for seat in table.seated], table.seat_of(visitor)
    turn = turn_among(numbers, Turns(table.turns), Play.load(table.game).history)
    return {**seats_of(table), "turn": turn, "you": seat.number if seat else None}
