"""A player's page."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Follow, User
from accounts.refusals import NoSuchPlayer, TooManyFollows
from games.models import Game, Kind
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
    games = Game.objects.filter(player=player).with_a_move()
    if not player.shows_casual_games and player != request.user:
        games = games.filter(kind__in=[Kind.DAILY, Kind.RACE])
    counted = games.exclude(kind=Kind.PRACTICE)
    if (kind := request.GET.get("kind")) in Kind.values:
        games = games.filter(kind=kind)
    games = games.filter(_OUTCOMES.get(request.GET.get("outcome", ""), Q()))
    history = games.select_related("layout", "result").order_by("-started_at")
    history = history.prefetch_related("seat__race__seats__game__result")  # for places in races
    followers = Follow.objects.filter(followed=player)
    context = {
        "player": player,
        "is_followed": request.user.pk and followers.filter(follower=request.user.pk).exists(),
        **statistics.summarise(counted),
        "streaks": streaks_of(player.pk),
        "history": Paginator(history, HISTORY_PAGE).get_page(request.GET.get("page")),
        "kinds": Kind.choices,
        "outcomes": _OUTCOMES,
    }
    return render(request, "profiles/profile.html", context)


@require_POST
@login_required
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
