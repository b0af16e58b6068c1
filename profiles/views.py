"""A player's page."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.models import Follow, User
from accounts.players import find_player
from accounts.visitors import Visitor
from clubs.honours import trophies_of
from core.views import post_or_redirect
from duels.selectors import head_to_head, record_of
from games.access.listings import games_on_profile
from games.access.sight import consents
from games.modes import every_mode
from leaderboards.daily_streaks import streaks_of
from leaderboards.ratings.badges import badge_of
from leaderboards.ratings.showing import rating_graph
from profiles import habits, statistics
from puzzles.ratings import rating_and_graph

HISTORY_PAGE = 20
MOST_TROPHIES = 24  # the latest

_OUTCOMES = {
    "won": Q(result__status="won"),
    "lost": Q(result__status__in=["resigned", "expired"]),
    "unfinished": Q(result=None),
}


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = find_player(username)
    games = games_on_profile(Visitor.of(request), player)
    counted = games.filter(counts_on_profile=True)
    uncounted = games.filter(counts_on_profile=False).count()
    kinds = {mode.kind: mode.label for mode in every_mode() if not mode.terms.exercise}
    if (kind := request.GET.get("kind")) in kinds:
        games = games.filter(kind=kind)
    games = games.filter(_OUTCOMES.get(request.GET.get("outcome", ""), Q()))
    history = games.select_related("layout", "result").order_by("-started_at")
    history = history.prefetch_related(*(it for mode in every_mode() for it in mode.history_needs))
    followers = Follow.objects.filter(followed=player)
    win_streaks = list(player.win_streaks.filter(best__gt=0).order_by("-best", "variant"))
    context = {
        "player": player,
        "is_followed": request.user.pk and followers.filter(follower=request.user.pk).exists(),
        **statistics.summarise(counted),
        **_duelling(player, request.user.pk),
        "tally": habits.commonest_mistake(counted) if player == request.user else None,
        **rating_and_graph(player.pk),
        "trophies": trophies_of(player.pk, request.user.pk)[:MOST_TROPHIES],
        "uncounted": uncounted,
        "streaks": streaks_of(player.pk),
        "win_streaks": win_streaks,
        "best_win_streak": win_streaks[0].best if win_streaks else 0,
        "history": Paginator(history, HISTORY_PAGE).get_page(request.GET.get("page")),
        "kinds": kinds.items(),
        "may_be_watched": consents(player),
        "outcomes": _OUTCOMES,
    }
    return render(request, "profiles/profile.html", context)


@login_required
@post_or_redirect("profile", "Nothing has changed. Use the button above to follow or unfollow.")
def follow(request: HttpRequest, username: str) -> HttpResponse:
    change = relations.follow if request.POST.get("follow") == "yes" else relations.unfollow
    change(cast(User, request.user), player := find_player(username))
    return redirect(player)


@login_required
@post_or_redirect("profile", "Nothing has changed. Use the button above to block or unblock.")
def block(request: HttpRequest, username: str) -> HttpResponse:
    change = relations.block if request.POST.get("block") == "yes" else relations.unblock
    change(cast(User, request.user), player := find_player(username))
    return redirect(player)


def _duelling(player: User, viewer_id: int | None) -> dict[str, Any]:
    record = record_of(player.pk)
    is_other = viewer_id and viewer_id != player.pk
    against = head_to_head(viewer_id, player.pk) if viewer_id and is_other and record.played else []
    return {
        "rating": badge_of(player),
        "rating_graph": rating_graph(player.pk),
        "record": record,
        "rivals": head_to_head(player.pk) if record.played else [],
        "viewers_record": against[0] if against else None,
        "is_blocked": is_other and player.blocked_by.filter(blocker=viewer_id).exists(),
    }
