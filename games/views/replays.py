"""The replay page, of a stored game or of the solver's line."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import Visitor, preferences_of
from games.engine.commands import Action, Entry, Order
from games.engine.history import Status
from games.engine.moves import parse_line
from games.models import Layout, Review
from games.play.loaded import Play
from games.refusals import NoSolution
from games.templatetags.game_figures import clock
from games.wire import states


def game_page(request: HttpRequest, play: Play) -> HttpResponse:
    game = play.game
    return _page(
        request,
        states.game_log(game.layout, play.entries),
        game=game,
        title=game.title,
        board_url=game.board_url,
        player=game.player,
        description=_describe(play),
        is_own=game.is_played_by(Visitor.of(request)),
        is_over=play.history.is_over,
        is_reviewed=Review.objects.filter(game=game, findings__isnull=False).exists(),
    )


def solution_page(request: HttpRequest, layout: Layout, title: str, board_url: str) -> HttpResponse:
    if not layout.solution:
        raise NoSolution
    log = [Entry(Order(Action.MOVE, move), (move,), 0) for move in parse_line(layout.solution)]
    return _page(
        request,
        states.game_log(layout, log),
        title=title,
        board_url=board_url,
        description=f"Watch the solver win in {layout.par} moves.",
    )


def _page(request: HttpRequest, log: states.GameLog, **context: Any) -> HttpResponse:
    config = {"history": log, "preferences": preferences_of(request)}
    return render(request, "games/replay.html", {**context, "config": config})


def _describe(play: Play) -> str:
    player, history = play.game.player or "a guest", play.history
    if history.status is not Status.WON:
        return f"Watch {player} play, move by move."
    time = clock(history.clock.read(history.at_ms))
    return f"Watch {player} win in {time} and {history.moves} moves."
