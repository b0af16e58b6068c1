"""A duel's sides, for the templates that are given only a game."""

from django import template

from games.models import Game
from modes.duels.models import Side
from modes.duels.selectors import duel_of

register = template.Library()


@register.simple_tag
def side_in(game: Game) -> Side:
    """Returns the game's side, with its rival. `game.entrant.side` then costs no query."""
    side = next(side for side in duel_of(game).people if side.game_id == game.pk)
    assert side.entrant is not None
    game.entrant = side.entrant
    return side
