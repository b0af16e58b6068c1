from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor, preferences_of
from games.access.sight import known_game
from games.dealing.stock import require_offered
from games.engine.variants import OFFERED, variant_or_standard
from leaderboards.paging import asked_page
from modes.streaks.dealing import difficulty_after, open_game
from modes.streaks.leaderboards import Length, streak_leaderboard
from modes.streaks.models import Streak, StreakGame
from modes.streaks.refusals import NotAStreakGame

GAMES_A_PAGE = 50


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    """Shows the visitor's streak in one variant, and that variant's leaderboards."""
    streaks = Streak.objects.filter(player=request.user.pk or 0)
    streaks = streaks.order_by(F("last_ended_at").desc(nulls_first=True))
    own = {streak.variant: streak for streak in streaks}
    usual = next(iter(own), (preferences_of(request) or {}).get("variant"))  # the last played
    variant = require_offered(variant_or_standard(request.GET.get("variant", usual)))
    streak = own.get(str(variant))
    leaderboards = [asked_page(request, streak_leaderboard(variant, by)) for by in Length]
    context = {
        "variant": variant,
        "streak": streak,
        "open_game": streak and open_game(streak),
        "next_difficulty": difficulty_after(streak.current if streak else 0),
        "records": [(offered, own.get(str(offered))) for offered in OFFERED],
        "leaderboards": leaderboards,
        "longest_leaderboard": max(leaderboards, key=lambda page: page.total),
    }
    return render(request, "win_streaks/overview.html", context)


@require_safe
@never_cache
def run(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows the unbroken streak that a game belongs to, with the game that ended it."""
    visitor = Visitor.of(request)
    game = known_game(visitor, game_id)
    chosen = StreakGame.objects.filter(game=game).select_related("streak").first()
    if not chosen:
        raise NotAStreakGame
    streak = chosen.streak
    games = streak.games.filter(run=chosen.run)
    games = games.select_related("game__result", "game__layout", "game__embargo")
    page = Paginator(games.reverse(), GAMES_A_PAGE).get_page(request.GET.get("page"))
    last = games.last() if chosen.run < streak.runs_ended else None
    context = {
        "player": game.player,
        "is_own": game.is_played_by(visitor),
        "streak": streak,
        "is_under_way": streak.current or open_game(streak),
        "last": last,
        "length": last.wins_before if last else streak.current,
        "page": page,
    }
    return render(request, "win_streaks/run.html", context)
