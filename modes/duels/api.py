from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from accounts.access.callers import ANYONE_BUT_A_TOKEN, SESSION_OR_TOKEN
from accounts.visitors import Visitor
from core.api import or_error
from modes.duels import challenges, seeking
from modes.duels.states import DuelState, stored_state

router = Router(tags=["duels"])
_DUEL = or_error({200: DuelState})


class NewDuel(Schema, extra="forbid"):
    rival: str | None = Field(None, description="The name of a player to challenge.")
    bot: str | None = Field(None, description="A level: tortoise, badger, otter, fox or falcon.")


@router.post("/duels", response=or_error({200: DuelState, 201: DuelState}), auth=ANYONE_BUT_A_TOKEN)
def start_duel(request: HttpRequest, asked: NewDuel) -> Status[DuelState]:
    """Looks for a rival. 200 if the caller is seeking or racing already, with that duel."""
    duel_id, is_new = challenges.start_duel(Visitor.about_to_play(request), asked.rival, asked.bot)
    return Status(201 if is_new else 200, show_duel(request, duel_id))


@router.get("/duels/{duel_id}", response=_DUEL, auth=SESSION_OR_TOKEN)
def show_duel(request: HttpRequest, duel_id: str) -> DuelState:
    """Shows a duel to its players alone, each from their own side."""
    visitor = Visitor.of(request)
    return stored_state(seeking.own_part(visitor, duel_id), visitor)


@router.post("/duels/{duel_id}/cancel", response=_DUEL)
def cancel_duel(request: HttpRequest, duel_id: str) -> DuelState:
    """Stops looking for a rival."""
    seeking.cancel(Visitor.of(request), duel_id)
    return show_duel(request, duel_id)


@router.post("/duels/{duel_id}/accept", response=_DUEL)
def accept_challenge(request: HttpRequest, duel_id: str) -> DuelState:
    """Accepts a challenge, and starts the caller's countdown."""
    challenges.accept(Visitor.of(request), duel_id)
    return show_duel(request, duel_id)


@router.post("/duels/{duel_id}/decline", response=_DUEL)
def decline_challenge(request: HttpRequest, duel_id: str) -> DuelState:
    challenges.decline(Visitor.of(request), duel_id)
    return show_duel(request, duel_id)
