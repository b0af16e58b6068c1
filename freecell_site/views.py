"""Pages that belong to no one app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.serving.sharing import read_once
from core.views import same_for_strangers
from games.dealing import dailies
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.play.unfinished import last_played
from leaderboards.scopes import By, daily_leaderboard
from leaderboards.today import daily_summary
from races.selectors import open_rooms

HOME_BOARD_ROWS = 5
HOME_GAMES = 4
HOME_ROOMS = 3

_HELP_POSITION = play_line(
    numbered_deal(2723), parse_line("73 7h 4h 4h 1h 7h 86 8a 8h 2b 82 8h 8h 28v2 2h 6h 78")
)


@require_safe
@same_for_strangers
def home(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    daily = dailies.find(dailies.today())
    leaderboard = daily_leaderboard(daily.date, By.TIME)
    unfinished, unfinished_count = last_played(visitor, HOME_GAMES)
    context = {
        **daily_summary(daily, visitor),
        "leaderboard": leaderboard.page(1, visitor.user_id, size=HOME_BOARD_ROWS),
        "rooms": read_once("open rooms", open_rooms)[:HOME_ROOMS],
        "unfinished": unfinished,
        "unfinished_count": unfinished_count,
    }
    return render(request, "home.html", context)


@require_safe
@same_for_strangers
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html", {"position": _HELP_POSITION, "run": "KD QC JD"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
