from contextlib import suppress
from typing import cast

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.pictures import with_pictures
from accounts.visitors import Visitor, preferences_of
from core.refusals import SignInRequired
from core.views import post_or_redirect
from games import limits
from games.access import solver_use
from games.access.sight import known_game, plays_in, spoiler_in, visible_game, watchable_game
from games.dealing import starts
from games.models import Game
from games.models.game import GameQuerySet
from games.modes import mode_of
from games.play import log
from games.play.deadlines import load_settled, settle_if_due
from games.play.unfinished import PAGE_SIZE, unfinished_games, with_progress
from games.refusals import NotOver
from games.views import replays
from games.wire import states


@post_or_redirect("home")
def new_game(request: HttpRequest) -> HttpResponse:
    asked = starts.read_form(request.POST)
    try:
        game, is_new, _ = starts.start_game(Visitor.about_to_play(request), asked)
    except SignInRequired as refusal:
        return redirect_to_login(refusal.url or reverse("home"))
    if is_new and game.given_moves and hasattr(game, "result"):  # there is nothing to play on
        return redirect("games:replay", game.pk)
    return redirect(game)


@require_safe
@never_cache
def unfinished(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    games = unfinished_games(visitor)
    page = Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = log.with_last_entry(cast(GameQuerySet, page.object_list))
    context = {"page": page, "unfinished": with_progress(visitor, shown, PAGE_SIZE)}
    return render(request, "games/unfinished.html", context)


@require_safe
@never_cache
@gzip_page
@with_pictures
@ensure_csrf_cookie
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    visitor = Visitor.of(request)
    game = visible_game(visitor, game_id)
    if not plays_in(visitor, game):
        settle_if_due(game)
        return redirect("games:replay" if hasattr(game, "result") else "games:watch", game_id)
    ghost = _ghost_log(visitor, game)
    play, deadline, mode = load_settled(game), game.deadline_ms, mode_of(game)
    panel = "games/table/ghost.html" if ghost else mode.panel
    title = mode.title(game)
    config = {
        "state": states.opening_state(play),
        "about": {
            "title": title,
            "language": get_language(),
            "difficulty": game.layout.difficulty or None,
            "has_deadline": deadline is not None,
            "has_panel": bool(panel) or game.exercise,
            "is_exercise": game.exercise,
            "is_import": game.imported,
            "give_up_warning": mode.give_up_warning,
            "leaderboard_url": game.leaderboard_url,
        },
        "preferences": preferences_of(request),
        "deadline_in_ms": deadline and deadline - play.now_ms(),
        "ghost": ghost,
    }
    context = {
        "game": game,
        "mode": mode,
        "panel": panel,
        "title": title,
        "config": config,
        "challenge_must_wait": solver_use.is_deal_of_watchable_contest(game),
    }
    return render(request, mode.table, context)


def _ghost_log(visitor: Visitor, game: Game) -> states.GameLog | None:
    with suppress(Game.DoesNotExist):  # deleted just now, with its player's account
        if game.ghost:
            limits.spend_on_logs(visitor, game.ghost)
            return states.game_log(game.layout, log.read(game.ghost))
    return None


@require_safe
@never_cache
@gzip_page
@with_pictures
def watch(request: HttpRequest, game_id: str) -> HttpResponse:
    play = load_settled(watchable_game(Visitor.of(request), game_id))
    config = {"state": states.state(play), "preferences": preferences_of(request)}
    context = {"game": play.game, "mode": mode_of(play.game), "config": config}
    return render(request, "games/watch.html", context)


@require_safe
@never_cache
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows only what a leaderboard would, so the spoiler rule does not close it."""
    visitor = Visitor.of(request)
    game = known_game(visitor, game_id)
    if not hasattr(game, "result"):
        raise NotOver
    context = {
        "game": game,
        "mode": mode_of(game),
        "result": game.result,
        "spoiler": spoiler_in(visitor, game),
        "is_only_watching": solver_use.is_only_watching(visitor, game),
    }
    return render(request, "games/challenge.html", context)


@require_safe
@never_cache
@gzip_page
@with_pictures
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    return replays.game_page(request, visible_game(Visitor.of(request), game_id))
