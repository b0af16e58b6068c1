"""The JSON API's routes for shared tables. A route's docstring is its description."""

from typing import Self

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from pydantic import StrictInt, model_validator

from accounts.access.callers import ANYONE, ANYONE_BUT_A_TOKEN, SESSION_ONLY
from accounts.visitors import Visitor
from core.api import or_error
from games.engine.variants import variant_or_standard
from games.solver.answers import Difficulty
from modes.tables import dealing, seats
from modes.tables.models import Turns
from modes.tables.selectors import TableState, find_table, table_state

router = Router(tags=["tables"], auth=ANYONE_BUT_A_TOKEN)
_TABLE = or_error({200: TableState})


class NewTable(Schema, extra="forbid"):
    turns: Turns = Turns.FREE
    deal: StrictInt | None = None
    difficulty: Difficulty | None = None
    variant: str | None = None
    from_game: str | None = Field(None, description="One's own casual game, to go on from.")

    @model_validator(mode="after")
    def ask_for_one_game(self) -> Self:
        if sum(way is not None for way in (self.deal, self.difficulty, self.from_game)) > 1:
            raise ValueError("give only one of deal, difficulty and from_game")
        if self.from_game is not None and self.variant is not None:
            raise ValueError("variant goes with deal or difficulty")
        return self


class NameAtTable(Schema):
    name: str = Field(max_length=200, description="Shown after the word Guest.")


class SeatAtTable(Schema):
    seat: StrictInt


class ChosenTurns(Schema):
    turns: Turns


@router.post("/tables", response=or_error({201: TableState}))
def create_table(request: HttpRequest, asked: NewTable) -> Status[TableState]:
    """Makes a shared table, and seats its host."""
    visitor = Visitor.about_to_play(request)
    if asked.from_game is not None:
        table = dealing.create_from(visitor, asked.from_game, turns=asked.turns)
    else:
        variant = variant_or_standard(asked.variant)
        table = dealing.create(
            visitor,
            turns=asked.turns,
            deal=asked.deal,
            difficulty=asked.difficulty,
            variant=variant,
        )
    return Status(201, show_table(request, table.id))


@router.get("/tables/{table_id}", response=_TABLE, auth=ANYONE)
def show_table(request: HttpRequest, table_id: str) -> TableState:
    """Says who is at the table. Only they can open its game."""
    return table_state(find_table(table_id), Visitor.of(request))


@router.post("/tables/{table_id}/join", response=_TABLE)
def join_table(request: HttpRequest, table_id: str) -> TableState:
    seats.join(Visitor.about_to_play(request), table_id)
    return show_table(request, table_id)


@router.post("/tables/{table_id}/name", response=_TABLE)
def join_table_by_name(request: HttpRequest, table_id: str, asked: NameAtTable) -> TableState:
    """Takes a seat, or keeps it, under a guest's name. An account keeps its own."""
    seats.join(Visitor.about_to_play(request), table_id, asked.name)
    return show_table(request, table_id)


@router.post("/tables/{table_id}/leave", response=_TABLE, auth=SESSION_ONLY)
def leave_table(request: HttpRequest, table_id: str) -> TableState:
    """Gives up the caller's seat. If they were the host, the next to have come is."""
    seats.leave(Visitor.of(request), table_id)
    return show_table(request, table_id)


@router.post("/tables/{table_id}/remove", response=_TABLE, auth=SESSION_ONLY)
def remove_from_table(request: HttpRequest, table_id: str, asked: SeatAtTable) -> TableState:
    """Lets the host remove a player, who cannot sit there again."""
    seats.remove(Visitor.of(request), table_id, asked.seat)
    return show_table(request, table_id)


@router.post("/tables/{table_id}/turns", response=_TABLE, auth=SESSION_ONLY)
def change_turns(request: HttpRequest, table_id: str, asked: ChosenTurns) -> TableState:
    """Lets the host change who may move, also during a game."""
    seats.set_turns(Visitor.of(request), table_id, asked.turns)
    return show_table(request, table_id)


@router.post("/tables/{table_id}/next", response=_TABLE, auth=SESSION_ONLY)
def deal_next_at_table(request: HttpRequest, table_id: str) -> TableState:
    """Deals a new game for the same seats, once the last is over."""
    dealing.deal_next(Visitor.of(request), table_id)
    return show_table(request, table_id)
