"""The JSON API's routes for reactions. A route's docstring is its description in the reference."""

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.visitors import Visitor
from core.api import or_error
from games.reactions import Reaction
from reactions import leaving

router = Router(tags=["reactions"])


class ChosenReaction(Schema):
    reaction: Reaction


class OwnReaction(Schema):
    reaction: Reaction | None


@router.put("/games/{game_id}/reaction", response=or_error({200: OwnReaction}))
def leave_reaction(request: HttpRequest, game_id: str, asked: ChosenReaction) -> OwnReaction:
    """Reacts to a finished game of a rival, a club mate or a follower. Its player is told once."""
    leaving.leave(Visitor.of(request), game_id, asked.reaction)
    return OwnReaction(reaction=asked.reaction)


@router.delete("/games/{game_id}/reaction", response=or_error({200: OwnReaction}))
def take_back_reaction(request: HttpRequest, game_id: str) -> OwnReaction:
    """Takes back the caller's reaction, if they have left one."""
    leaving.take_back(Visitor.of(request), game_id)
    return OwnReaction(reaction=None)
