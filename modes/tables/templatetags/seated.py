"""What a shared game's page shows to someone who is seated at its table."""

from collections import Counter
from typing import Any

from django import template
from django.http import HttpRequest

from accounts.signing_in.guest_names import LONGEST_GUEST_NAME
from accounts.visitors import Visitor
from core.links import absolute_url, is_local, qr_code
from games.engine.history import Status
from games.models import Game
from games.play.loaded import Play
from games.reactions import Reaction
from modes.tables.models import Turns
from modes.tables.seats import require_seat
from modes.tables.selectors import find_table, seats_of

register = template.Library()


@register.simple_tag
def seated_at(game: Game, request: HttpRequest) -> dict[str, Any]:
    """Returns the game's table, the visitor's seat, and what they can offer and say there."""
    table = find_table(game.table_deal.table_id)
    seat = require_seat(table, Visitor.of(request))
    link = absolute_url(request, table.get_absolute_url())
    return {
        "table": table,
        "seat": seat,
        "seats": {**seats_of(table), "you": seat.number},
        "link": link,
        "is_local_link": is_local(link),
        "qr_code": qr_code(link),
        "turns": Turns.choices,
        "reactions": Reaction.choices,
        "closing_reactions": [Reaction.WELL_DONE, Reaction.GOOD_GAME, Reaction.THANKS],
        "longest_name": LONGEST_GUEST_NAME,
    }


@register.simple_tag
def shares_in(game: Game) -> dict[str, Any]:
    """Returns who finished a game, with their moves that stand, and who gave it up, if anyone."""
    if not hasattr(game, "result"):
        return {}
    play, seats = Play.load(game), list(game.table_deal.finishers.select_related("player"))
    moves = Counter(step.seat for step in play.history.done)
    resigner = play.entries[-1].seat if play.history.status is Status.RESIGNED else None
    return {
        "moves": [(seat, moves[seat.number]) for seat in seats],
        "given_up_by": next((seat for seat in seats if seat.number == resigner), None),
    }
