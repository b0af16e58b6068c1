from collections.abc import Callable
from typing import TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor, preferences_of
from core.api import json_refusal
from core.refusals import Refusal, SignInRequired
from games.access.sight import may_see, visible_play, watchable_game
from games.coach.review.report import report
from games.coach.review.searching import InProgress, review_of
from games.dealing import dailies
from games.dealing.casual import start_casual
from games.dealing.daily_attempts import start_daily
from games.dealing.practice import start_from, start_ghost
from games.engine.deals import parse_deal_number
from games.play.loaded import Play
from games.play.selectors import find_game
from games.refusals import NotOver, UnreadableChoice
from games.solver.answers import Difficulty
from games.views import replays
from games.wire import states

T = TypeVar("T")


def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # the back button can lead here
        return redirect("home")
    visitor = Visitor.about_to_play(request)
    if date := request.POST.get("daily"):
        try:
            started = start_daily(visitor, dailies.parse_date(date))
        except SignInRequired:
            return redirect_to_login(dailies.find(dailies.parse_date(date)).get_absolute_url())
    elif recording := request.POST.get("ghost"):
        started = start_ghost(visitor, recording)
    elif source := request.POST.get("from_game"):
        started = start_from(visitor, source, _read(request, "move", int) or 0)
    else:
        deal = _read(request, "deal", parse_deal_number)
        started = start_casual(visitor, deal, _read(request, "difficulty", Difficulty))
    return redirect(started.game)


@require_safe
@never_cache
@gzip_page
@ensure_csrf_cookie
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    visitor = Visitor.of(request)
    play = visible_play(visitor, game_id)
    game, deadline = play.game, play.game.deadline_ms
    if not game.is_played_by(visitor):
        return redirect("games:replay", game_id)
    config = {
        "state": states.opening_state(play),
        "preferences": preferences_of(request),
        "deadline_in_ms": deadline and deadline - play.now_ms(),
        "ghost": game.ghost and states.game_log(game.layout, game.ghost.commands.entries()),
    }
    return render(
        request, "games/table.html", {"game": game, "title": game.title, "config": config}
    )


@require_safe
@never_cache
@gzip_page
def watch(request: HttpRequest, game_id: str) -> HttpResponse:
    play = Play.load(watchable_game(Visitor.of(request), game_id))
    config = {"state": states.state(play), "preferences": preferences_of(request)}
    return render(request, "games/watch.html", {"game": play.game, "config": config})


@require_safe
@never_cache
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows only what the boards do, so anyone may open it."""
    game = find_game(game_id)
    if not hasattr(game, "result"):
        raise NotOver
    is_visible = may_see(Visitor.of(request), game.embargo)
    context = {"game": game, "result": game.result, "is_visible": is_visible}
    return render(request, "games/challenge.html", context)


@require_safe
@never_cache
@gzip_page
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    return replays.game_page(request, visible_play(Visitor.of(request), game_id))


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """A part of the replay page. Until it is ready, this answers as the API's route does."""
    visitor = Visitor.of(request)
    try:
        play = visible_play(visitor, game_id)
        findings = review_of(play, visitor)
    except InProgress as progress:
        return JsonResponse(vars(progress), status=202)
    except Refusal as refusal:
        return json_refusal(refusal)
    return render(request, "games/replay/review.html", report(play, findings))


def _read(request: HttpRequest, name: str, parse: Callable[[str], T]) -> T | None:
    text = request.POST.get(name, "").strip()
    try:
        return parse(text) if text else None
    except ValueError:
        raise UnreadableChoice(text=text[:20], name=name) from None
