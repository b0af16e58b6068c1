from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import BaseModel, ConfigDict, Field

from accounts.access.callers import ANYONE
from accounts.visitors import Visitor
from core.api import or_error
from games.engine.deals import check_deal_number
from modes.sequence import places, wins

router = Router(tags=["deals in order"])


class Sequence(Schema):
    next: int
    won: int


class NewPlace(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    next: int


class Skip(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    to: int | None = Field(
        None, description="Skips every deal before this one. It never goes back."
    )


@router.get("/me/sequence", response=or_error({200: Sequence}), auth=ANYONE)
def sequence(request: HttpRequest) -> Sequence:
    """Returns the deal that the caller has got to, and how many different ones they have won."""
    visitor = Visitor.of(request)
    won = sum(wins.won_by_thousand(visitor).values())
    return Sequence(next=places.place_of(visitor).number, won=won)


@router.put("/me/sequence", response=or_error({200: Sequence}), auth=ANYONE)
def set_place(request: HttpRequest, asked: NewPlace) -> Sequence:
    """Puts the caller at exactly that deal. It credits no win."""
    number = check_deal_number(asked.next)
    places.set_place(Visitor.about_to_play(request), number)
    return sequence(request)


@router.post("/me/sequence/skip", response=or_error({200: Sequence}), auth=ANYONE)
def skip_deal(request: HttpRequest, asked: Skip) -> Sequence:
    """Moves the caller on to the next deal that they have not won, and that is not unwinnable."""
    to = None if asked.to is None else check_deal_number(asked.to)
    places.skip(Visitor.about_to_play(request), to)
    return sequence(request)
