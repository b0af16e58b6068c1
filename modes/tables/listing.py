"""The tables at which a player or a guest has a seat, as their lists show them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, cast

from django.db.models import QuerySet
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.position import Position
from games.models import Game
from games.play import log
from games.play.unfinished import with_progress
from modes.tables.models import Seat, SeatQuerySet, Turns
from modes.tables.seating import seat_after

PAGE_SIZE = 20
IDLE_AFTER = dt.timedelta(days=3)

_SEATED = cast(
    SeatQuerySet,
    Seat.objects.filter(status=Seat.Status.SEATED)
    .order_by("-present_until", "pk")
    .values_list("table", flat=True),
)
# Rows, since the home page cannot afford four models for each seat.
_SEATS = Seat.objects.taken().values_list(
    *("table", "number", "player", "player__username", "guest_id", "guest_name", "present_until"),
    *("table__turns", "table__game", "table__game__has_move", "table__game__result"),
    "table__game__layout__number",
    named=True,
)
_GAMES = (
    log.with_last_entry(Game.objects.all())
    .select_related("layout")
    .only("player", "guest_id", "started_at", "last_played_at", "log_length", "layout__board")
)


@dataclass
class OwnTable:
    id: str
    game_id: str
    deal: int
    turns: str
    has_move: bool
    is_over: bool
    you: int
    numbers: list[int]  # of everyone who is seated
    others: list[str]
    present: list[str]  # those of the others who are there now
    used_at: dt.datetime  # when anyone was last there
    # `_note_progress` fills these in.
    position: Position | None = None
    is_your_turn: bool = False

    @property
    def is_by_turns(self) -> bool:
        return self.turns == Turns.ALTERNATE and bool(self.others)

    @property
    def is_waiting(self) -> bool:
        """Returns whether it has been used lately, or has a deal that someone means to finish."""
        is_begun = not self.is_over and (self.has_move or bool(self.others))
        return is_begun or timezone.now() - self.used_at < IDLE_AFTER


def table_ids_of(visitor: Visitor) -> QuerySet[Any]:
    """Returns the ids of the visitor's tables, the last that they were at first."""
    return _SEATED.held_by(visitor)


def own_tables(visitor: Visitor, table_ids: Collection[str]) -> list[OwnTable]:
    """Returns those tables, with the cards of each game that is not over."""
    tables = _read(visitor, table_ids)
    _note_progress(visitor, tables)
    return tables


def tables_waiting(visitor: Visitor) -> list[OwnTable]:
    """Returns the tables to go back to: first where someone is, then where it is one's turn.

    Of those where nobody else has sat down, it has only the latest. For someone who has no table,
    it makes one query.
    """
    table_ids = list(table_ids_of(visitor)[:PAGE_SIZE])
    if not table_ids:
        return []
    tables = [table for table in _read(visitor, table_ids) if table.is_waiting]
    empty = [table for table in tables if not table.others]
    tables = [table for table in tables if table.others] + empty[:1]
    _note_progress(visitor, (table for table in tables if table.is_by_turns))
    return sorted(
        tables, key=lambda table: (not table.present, not table.is_your_turn, table.is_over)
    )


def _read(visitor: Visitor, table_ids: Collection[str]) -> list[OwnTable]:
    seats_at = defaultdict(list)
    for seat in _SEATS.filter(table__in=table_ids):
        seats_at[seat.table].append(seat)
    return list(filter(None, (_as_seen_by(visitor, seats_at[pk]) for pk in table_ids)))


def _as_seen_by(visitor: Visitor, seats: list[Any]) -> OwnTable | None:
    own = next((seat for seat in seats if visitor.is_player(seat.player, seat.guest_id)), None)
    if not own:  # lost since the ids were read
        return None
    others, now = [seat for seat in seats if seat != own], timezone.now()
    return OwnTable(
        id=own.table,
        game_id=own.table__game,
        deal=own.table__game__layout__number,
        turns=own.table__turns,
        has_move=own.table__game__has_move,
        is_over=bool(own.table__game__result),
        you=own.number,
        numbers=[seat.number for seat in seats],
        others=list(map(_name_of, others)),
        present=[_name_of(seat) for seat in others if seat.present_until > now],
        used_at=max(seat.present_until for seat in seats),
    )


def _name_of(seat: Any) -> str:
    name: str | None = seat.player__username
    return name or Seat(number=seat.number, guest_name=seat.guest_name).name_as_guest


def _note_progress(visitor: Visitor, tables: Iterable[OwnTable]) -> None:
    """Reads the position and the turn of each game that is not over."""
    by_game = {table.game_id: table for table in tables if not table.is_over}
    if not by_game:
        return
    for progress in with_progress(visitor, _GAMES.filter(pk__in=by_game), len(by_game)):
        table = by_game[progress.game.pk]
        table.position = progress.position
        if table.is_by_turns and progress.last_seat is not None:
            table.is_your_turn = seat_after(progress.last_seat, table.numbers) == table.you
