"""Pages that belong to no one app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.caching import cached, cached_for_strangers
from games.access.listings import games_to_watch, wins_of_followed
from games.dealing import dailies
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.play.unfinished import last_played
from leaderboards.scopes import By, daily_leaderboard
from leaderboards.today import daily_summary
from modes.clubs.events.listing import rounds_waiting
from modes.duels.selectors import challenges_to
from modes.lessons.attempts import lesson_to_offer
from modes.puzzles.choosing import first_outcome, puzzle_of_the_day
from modes.races.selectors import open_rooms
from modes.streaks.leaderboards import latest_streak

_SAMPLE = play_line(
    numbered_deal(2723), parse_line("73 7h 4h 4h 1h 7h 86 8a 8h 2b 82 8h 8h 28v2 2h 6h 78")
)
LEADERBOARD_ROWS = 5
GAMES = 3
EVENTS = 2
ROOMS = 3
BOARDS = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Shows what waits for the visitor in each mode, and who else is here."""
    visitor = Visitor.of(request)
    today, player_id = dailies.today(), visitor.user_id
    puzzle = cached(f"puzzle-of-the-day:{today}", lambda: puzzle_of_the_day(today))
    context = daily_summary(dailies.find_for_page(today), visitor)
    fastest = daily_leaderboard(today, By.TIME)
    context |= {
        "is_newcomer": visitor.is_new,
        "sample": _SAMPLE,
        "puzzle": puzzle,
        "leaderboard": fastest.cached_page(1, context["viewer"], LEADERBOARD_ROWS),
        "rooms": open_rooms(player_id)[:ROOMS],
        "boards": [game for game in games_to_watch(visitor) if game.is_visible][:BOARDS],
    }
    if not visitor.is_new:
        unfinished, unfinished_count = last_played(visitor, GAMES, but=context["attempt"])
        context |= {
            "unfinished": unfinished,
            "unfinished_count": unfinished_count,
            "lesson": lesson_to_offer(visitor),
            "puzzle_outcome": puzzle and first_outcome(visitor, puzzle),
        }
    if player_id:
        context |= {
            "challenges": challenges_to(player_id),
            "events": rounds_waiting(player_id)[:EVENTS],
            "win_streak": latest_streak(player_id),
        }
    return render(request, "home.html", context)


@require_safe
def followed(request: HttpRequest) -> HttpResponse:
    """Renders a panel of the home page, which fetches it once its reader scrolls that far."""
    wins = wins_of_followed(request.user.pk) if request.user.pk else None
    return render(request, "home/followed.html", {"followed": wins}) if wins else HttpResponse()


@require_safe
@cached_for_strangers
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html", {"position": _SAMPLE, "run": "KD QC JD"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
