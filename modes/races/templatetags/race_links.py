from django import template
from django.http import HttpRequest

from accounts.visitors import Visitor
from games.models import Game
from modes.races.models import Phase

register = template.Library()


@register.simple_tag
def room_of(game: Game, request: HttpRequest) -> str:
    """Returns the room's address. That is an invitation, so a stranger gets none while it works."""
    race = game.entrant.seat.race
    is_history = race.phase is Phase.OVER and not race.rematch_id
    may_know = race.is_public or is_history or race.seat_of(Visitor.of(request))
    return race.get_absolute_url() if may_know else ""
