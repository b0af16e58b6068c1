"""A player's page."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.models import Follow, User
from accounts.refusals import NoSuchPlayer, TooManyFollows
from accounts.visitors import Visitor
from core.views import post_or_redirect
from games.access.listings import games_on_profile
from games.access.sight import consents
from games.modes import every_mode
from leaderboards.daily_streaks import streaks_of
from profiles import statistics

HISTORY_PAGE = 20
MAX_FOLLOWS = 500

_OUTCOMES = {
    "won": Q(result__status="won"),
    "lost": Q(result__status__in=["resigned", "expired"]),
    "unfinished": Q(result=None),
}


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = _find(username)
    games = games_on_profile(Visitor.of(request), player)
    counted = games.filter(counts_on_profile=True)
    uncounted = games.filter(counts_on_profile=False).count()
    kinds = {mode.kind: mode.label for mode in every_mode()}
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
    player, follows = _find(username), Follow.objects.filter(follower=request.user.pk)
    if request.POST.get("follow") != "yes":
        follows.filter(followed=player).delete()
    elif follows.count() >= MAX_FOLLOWS:
        raise TooManyFollows(most=MAX_FOLLOWS)
    elif player != request.user:
        Follow.objects.get_or_create(follower_id=request.user.pk, followed=player)
    return redirect(player)


def _find(username: str) -> User:
    players = User.objects.alias(name=Lower("username")).filter(is_active=True)
    if username.isascii() and username.isprintable():
        for player in players.filter(name=username.lower()):
            return player
    raise NoSuchPlayer
