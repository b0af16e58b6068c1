"""Pages that belong to no one app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from games.dealing import dailies
from games.play.unfinished import PAGE_SIZE, unfinished_games, with_progress
from leaderboards.scopes import By, daily_leaderboard
from leaderboards.today import daily_summary

HOME_BOARD_ROWS = 5
HOME_GAMES = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    daily = dailies.find(dailies.today())
    leaderboard = daily_leaderboard(daily.date, By.TIME)
    games = unfinished_games(visitor)
    unfinished = with_progress(games[:PAGE_SIZE], HOME_GAMES)
    context = {
        **daily_summary(daily, visitor),
        "leaderboard": leaderboard.page(1, visitor.user_id, size=HOME_BOARD_ROWS),
        "unfinished": unfinished,
        "unfinished_count": games.count() if len(unfinished) == HOME_GAMES else len(unfinished),
    }
    return render(request, "home.html", context)


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
