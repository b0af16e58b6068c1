"""The replay page, of a stored game or of the solver's line."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import Visitor, preferences_of
from games.access import solver_use
from games.access.sight import plays_in
from games.engine.history import Action, LogEntry, PlayerCommand
from games.engine.moves import parse_line
from games.models import Game, Layout, Review
from games.modes import SeatLabel, mode_of
from games.play import log
from games.play.deadlines import settle_if_due
from games.refusals import CannotBeWon, NoSolution
from games.solver.answers import Verdict
from games.wire import states


def game_page(request: HttpRequest, game: Game, *, in_admin: bool = False) -> HttpResponse:
    """Renders a game's replay. In the admin it has no links onward, which the site may refuse."""
    settle_if_due(game)
    visitor, mode, entries = Visitor.of(request), mode_of(game), log.read(game)
    return _page(
        request,
        states.game_log(game.layout, entries),
        mode.seat_labels(game, {entry.seat for entry in entries}),
        game=game,
        in_admin=in_admin,
        title=game.title,
        leaderboard_url=game.leaderboard_url,
        player=game.player,
        mode=mode,
        is_own=plays_in(visitor, game),
        is_only_watching=solver_use.is_only_watching(visitor, game),
        challenge_must_wait=solver_use.is_deal_of_watchable_contest(game),
        is_over=hasattr(game, "result"),
        is_reviewed=Review.objects.filter(game=game, findings__isnull=False).exists(),
    )


def solution_page(
    request: HttpRequest, layout: Layout, title: str, leaderboard_url: str
) -> HttpResponse:
    """Renders the solver's line as a replay, or raises a `Refusal` if there is none."""
    if not layout.solution:
        refusal = CannotBeWon() if layout.verdict == Verdict.LOST else NoSolution()
        raise refusal.leading_to(leaderboard_url)
    entries = [
        LogEntry(PlayerCommand(Action.MOVE, move), (move,), 0)
        for move in parse_line(layout.solution)
    ]
    return _page(
        request,
        states.game_log(layout, entries),
        title=title,
        leaderboard_url=leaderboard_url,
        is_shortest=layout.has_shortest_line,
    )


def _page(
    request: HttpRequest, history: states.GameLog, seats: Sequence[SeatLabel] = (), **context: Any
) -> HttpResponse:
    config = {
        "history": history,
        "seats": {seat.number: seat._asdict() for seat in seats},
        "preferences": preferences_of(request),
    }
    return render(request, "games/replay.html", {**context, "seats": seats, "config": config})
