"""The part of a page that a duel's or a race's players fetch again, to see reactions arrive."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from games.access.sight import known_game
from reactions.templatetags.reactions import reactions_of_rivals


@require_safe
@never_cache
def among_rivals(request: HttpRequest, game_id: str) -> HttpResponse:
    """Renders the reactions in the duel or race of the visitor's game. Anyone else gets none."""
    game = known_game(Visitor.of(request), game_id)
    context = {"game": game, "reactions": reactions_of_rivals(request, game)}
    return render(request, "reactions/rivals.html", context)
