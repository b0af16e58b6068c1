"""Whose turn it is at a table, in the form that the playing socket keeps."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.history import Action, History, PlayerCommand
from modes.tables import notices
from modes.tables.models import Deal, Seat, Turns
from modes.tables.refusals import HostMovesAlone, NotYourTurn

# The commands that only the seat whose turn it is may give. By turns, anyone may still undo.
_NEED_THE_TURN = {
    Turns.ALTERNATE: {Action.MOVE, Action.REDO},
    Turns.COACH: set(Action) - {Action.HINT},
}


class Sitter(NamedTuple):
    number: int
    player_id: int | None
    guest_id: str
    is_present: bool


@dataclass(frozen=True)
class TableSeating:
    """A table's `games.modes.Seating`."""

    table_id: str
    turns: Turns
    sitters: list[Sitter]  # the host first

    def seat_of(self, visitor: Visitor) -> int | None:
        theirs = (one for one in self.sitters if visitor.is_player(one.player_id, one.guest_id))
        return next((sitter.number for sitter in theirs), None)

    def turn(self, history: History) -> int | None:
        return turn_among([sitter.number for sitter in self.sitters], self.turns, history)

    def require_allowed(self, seat: int, command: PlayerCommand, history: History) -> None:
        if self.turn(history) not in (None, seat) and command.action in _NEED_THE_TURN[self.turns]:
            raise HostMovesAlone if self.turns is Turns.COACH else NotYourTurn

    def is_away(self, seat: int) -> bool:
        return any(sitter.number == seat and not sitter.is_present for sitter in self.sitters)

    def pass_turn(self, seat: int, *, to: int) -> None:
        notices.tell_of_turn(self.table_id, seat, to)


def turn_among(numbers: list[int], turns: Turns, history: History) -> int | None:
    """Returns who is to move. By turns, that is the seat after the last move that stands."""
    if turns is Turns.FREE or history.is_over or not numbers:
        return None
    return seat_after(history.done.last_seat if turns is Turns.ALTERNATE else 0, numbers)


def seat_after(last: int, numbers: list[int]) -> int:
    """Returns the next of the seats' numbers, round the table."""
    return next((number for number in numbers if number > last), numbers[0])


def seatings(game_ids: Collection[str]) -> dict[str, TableSeating]:
    """Reads who is at the table of each game, in two queries."""
    deals = list(
        Deal.objects.filter(game__in=game_ids).values_list("game", "table", "table__turns")
    )
    seats = Seat.objects.taken().filter(table__in={table_id for _, table_id, _ in deals})
    sitters, now = defaultdict(list), timezone.now()
    for table_id, number, player_id, guest_id, until in seats.values_list(
        "table", "number", "player", "guest_id", "present_until"
    ):
        sitters[table_id].append(Sitter(number, player_id, guest_id, until > now))
    return {
        game_id: TableSeating(table_id, Turns(turns), sitters[table_id])
        for game_id, table_id, turns in deals
    }
