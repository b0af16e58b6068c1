"""Reactions, for the modes' pages. A page reads all of its own at once, and then shows each."""

from collections.abc import Collection

from django import template
from django.http import HttpRequest

from accounts.visitors import Visitor
from games.models import Game
from reactions import showing
from reactions.showing import Names, Shown

register = template.Library()


@register.simple_tag
def reactions_of_rivals(request: HttpRequest, own_game: Game | None) -> dict[str, Shown]:
    return showing.among_rivals(Visitor.of(request), own_game) if _wants_them(request) else {}


@register.simple_tag
def reactions_among(
    request: HttpRequest, people: Names, game_ids: Collection[str]
) -> dict[str, Shown]:
    return showing.among(Visitor.of(request), people, game_ids) if _wants_them(request) else {}


@register.inclusion_tag("reactions/game.html")
def reactions_to(
    game_id: str | None, reactions: dict[str, Shown], own_game: Game | None = None
) -> dict[str, object]:
    """Shows one game's reactions. With `own_game`, those of its duel or race keep arriving."""
    return {"shown": reactions.get(game_id or ""), "own_game": own_game}


def _wants_them(request: HttpRequest) -> bool:
    return not request.user.is_authenticated or request.user.preferences.reactions
