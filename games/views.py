from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import Visitor, preferences_of
from games import dailies, starting, states
from games.engine.deals import parse_deal_number
from games.errors import SignInRequired
from games.selectors import visible_play


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.about_to_play(request)
    if date := request.POST.get("daily"):
        try:
            started = starting.start_daily(visitor, dailies.parse_date(date))
        except SignInRequired:
            return redirect_to_login(dailies.find(dailies.parse_date(date)).get_absolute_url())
    else:
        number = request.POST.get("deal", "").strip()
        started = starting.start_casual(visitor, parse_deal_number(number) if number else None)
    return redirect(started.game)


@require_safe
@never_cache
@gzip_page
@ensure_csrf_cookie
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    visitor, user = Visitor.of(request), request.user
    play = visible_play(visitor, game_id)
    if not play.game.is_played_by(visitor):
        return redirect("games:replay", game_id)
    config = {
        "state": states.opening_state(play),
        "player": user.get_username() or None,
        "preferences": preferences_of(request),
        "board_url": play.game.board_url,
    }
    context = {"game": play.game, "title": play.game.title, "config": config}
    return render(request, "games/table.html", context)


@require_safe
@never_cache
@gzip_page
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    play = visible_play(Visitor.of(request), game_id)
    game = play.game
    config = {
        "preferences": preferences_of(request),
        "state": states.state(play),
        "history": states.game_log(play),
        "board_url": game.board_url,
    }
    context = {
        "game": game,
        "title": game.title,
        "player_name": game.player.username if game.player else None,
        "config": config,
    }
    return render(request, "games/replay.html", context)
