"""A game's replay, for the site and for the admin."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import Visitor, preferences_of
from games.access import solver_use
from games.access.sight import plays_in
from games.models import Game
from games.modes import mode_of
from games.play import log
from games.play.deadlines import settle_if_due
from games.wire import states


def game_page(request: HttpRequest, game: Game, *, in_admin: bool = False) -> HttpResponse:
    """Renders a game's replay. In the admin it has no links onward, which the site may refuse."""
    settle_if_due(game)
    visitor, mode, entries = Visitor.of(request), mode_of(game), log.read(game)
    seats = mode.seat_labels(game, {entry.seat for entry in entries})
    context = {
        "game": game,
        "mode": mode,
        "seats": seats,
        "in_admin": in_admin,
        "is_own": plays_in(visitor, game),
        "is_only_watching": solver_use.is_only_watching(visitor, game),
        "challenge_must_wait": solver_use.is_deal_of_watchable_contest(game),
        "is_over": hasattr(game, "result"),
        "config": {
            "history": states.game_log(game.layout, entries),
            "seats": {seat.number: seat._asdict() for seat in seats},
            "preferences": preferences_of(request),
        },
    }
    return render(request, "games/replay.html", context)
