"""The three ways to play a friend, and choosing whom to take turns with."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Follow, User
from accounts.players import find_player
from accounts.relations import blocked_by
from accounts.visitors import Visitor
from core.views import post_or_redirect
from freecell_site.friends import invitations
from freecell_site.friends.refusals import NoSuchWay
from games.dealing.casual import start_casual
from games.models import Game
from games.modes import CASUAL
from modes.duels.models import Side
from modes.duels.selectors import challenges_under_way
from modes.races.models import Seat as RaceSeat
from modes.tables.models import Seat as TableSeat
from profiles.views import search

PLAYERS_A_PAGE = 8
WINS_TO_SEND = 3


@require_safe
@never_cache
def door(request: HttpRequest) -> HttpResponse:
    return render(request, "friends/door.html")


@login_required
@require_safe
@never_cache
def door_to_player(request: HttpRequest, username: str) -> HttpResponse:
    """Shows the same three ways, with the friend chosen."""
    friend, player = find_player(username), cast(User, request.user)
    if friend == player or friend.is_demo or friend.pk in blocked_by(player.pk):
        return redirect(friend)
    context = {"friend": friend, "duel_id": challenges_under_way(player.pk).get(friend.pk)}
    return render(request, "friends/door.html", context)


@login_required
@post_or_redirect("friends:player")
def invite(request: HttpRequest, username: str) -> HttpResponse:
    way = invitations.WAYS.get(request.POST.get("to", ""))
    if not way:
        raise NoSuchWay
    friend = find_player(username)
    path, is_new = invitations.invite(Visitor.of(request), friend, way)
    if is_new:
        messages.info(request, _("{name} has been sent an invitation.").format(name=friend))
    return redirect(path)


@login_required
@require_safe
@never_cache
def turns(request: HttpRequest) -> HttpResponse:
    """Lists whom to challenge, and wins whose links can be sent to someone with no account."""
    visitor, player = Visitor.of(request), cast(User, request.user)
    text = request.GET.get("q", "").strip()
    players = search(visitor, text) if text else _known_to(player)
    players = players.exclude(pk__in={player.pk, *blocked_by(player.pk)})
    page = Paginator(players, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    duels = challenges_under_way(player.pk)
    context = {
        "text": text,
        "page": page,
        "friends": [(friend, duels.get(friend.pk)) for friend in page],
        "wins": _wins_to_send(visitor),
    }
    return render(request, "friends/turns.html", context)


@post_or_redirect("friends:door")
def deal_to_send(request: HttpRequest) -> HttpResponse:
    """Starts a casual game, whose result puts sending its link first."""
    game = start_casual(Visitor.about_to_play(request)).game
    return redirect(reverse("games:table", args=[game.pk], query={"send": "yes"}))


def _known_to(player: User) -> QuerySet[User]:
    """Returns those whom the player follows, and then those met in a duel, a race or at a table."""
    follows = Follow.objects.filter(follower=player)
    racers = RaceSeat.objects.filter(race__seats__player=player, entrant__isnull=False)
    known = follows.values("followed").union(
        Side.objects.filter(duel__sides__player=player).order_by().values("player"),
        racers.order_by().values("player"),
        TableSeat.objects.filter(table__seats__player=player).order_by().values("player"),
    )
    is_followed = Exists(follows.filter(followed=OuterRef("pk")))
    return User.objects.filter(pk__in=known, is_active=True).order_by(
        is_followed.desc(), "username"
    )


def _wins_to_send(visitor: Visitor) -> list[Game]:
    """Returns the latest casual wins that are a fair mark for a friend."""
    wins = Game.objects.played_by(visitor).filter(kind=CASUAL.kind, result__status="won")
    latest = wins.select_related("layout", "result").order_by("-started_at")[: 3 * WINS_TO_SEND]
    return [game for game in latest if game.is_a_challenge][:WINS_TO_SEND]
