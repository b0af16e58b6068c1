from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor, preferences_of
from core.caching import cached_for_strangers
from games.access.sight import known_game
from games.dealing.stock import require_offered
from games.engine.variants import OFFERED, variant_or_standard
from games.templatetags.variants import shown
from leaderboards.paging import asked_choice, asked_page
from modes.streaks.dealing import difficulty_after, open_game
from modes.streaks.leaderboards import IDLE_AFTER, Length, streak_leaderboard
from modes.streaks.models import Streak, StreakGame
from modes.streaks.refusals import NotAStreakGame

GAMES_A_PAGE = 50
_CARDS_IN_A_ROW = 10
_LENGTHS = {
    # Translators: This and the next are the two leaderboards of win streaks.
    Length.BEST: gettext_lazy("Longest ever"),
    Length.CURRENT: gettext_lazy("Running now"),
}


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    """Shows the visitor's streak in one variant, and offers its next game."""
    streaks = Streak.objects.filter(player=request.user.pk or 0)
    streaks = streaks.order_by(F("last_ended_at").desc(nulls_first=True))
    own = {streak.variant: streak for streak in streaks}
    usual = next(iter(own), (preferences_of(request) or {}).get("variant"))  # the last played
    variant = require_offered(variant_or_standard(request.GET.get("variant", usual)))
    if request.GET.keys() & {"club", "following", "page"}:  # only a leaderboard takes these
        query = request.GET.dict() | {"variant": str(variant)}
        return redirect(reverse("win_streaks:leaderboard", query=query))
    streak = own.get(str(variant))
    wins = streak.current if streak else 0
    first = max(wins - 1, 0) // _CARDS_IN_A_ROW * _CARDS_IN_A_ROW + 1
    context = {
        "variant": variant,
        "streak": streak,
        "wins": wins,
        "steps": range(first, first + _CARDS_IN_A_ROW),
        "open_game": streak and open_game(streak),
        "next_difficulty": difficulty_after(wins),
        "records": [(offered, own.get(str(offered))) for offered in OFFERED],
    }
    return render(request, "win_streaks/overview.html", context)


@require_safe
@cached_for_strangers
def leaderboard(request: HttpRequest) -> HttpResponse:
    """Shows the longest streaks in one variant, as a view of the site's leaderboards."""
    variant = require_offered(variant_or_standard(request.GET.get("variant")))
    by = asked_choice(request, "by", Length.BEST)
    context = {
        "variant": variant,
        "variants": [(str(offered), shown(offered).name) for offered in OFFERED],
        "lengths": _LENGTHS.items(),
        "caption": _LENGTHS[by],
        "leaderboard": asked_page(request, streak_leaderboard(variant, by)),
        "idle_after": IDLE_AFTER,
    }
    return render(request, "win_streaks/leaderboard.html", context)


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
