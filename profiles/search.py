"""Searching for a player."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import search_players
from accounts.relations import blocked_by
from accounts.visitors import Visitor
from core.limits import Allowance
from leaderboards.models import Table
from leaderboards.scopes import site_table
from leaderboards.standings import Period

PAGE_SIZE = 25
_MOST_REGULARS = 8
NAME_SEARCHES = Allowance("searches for a player", per_player=60, per_address=180)


def search(visitor: Visitor, text: str) -> QuerySet[User]:
    NAME_SEARCHES.spend(visitor)
    return search_players(text).select_related("rating")


@require_safe
def search_page(request: HttpRequest) -> HttpResponse:
    """Lists the players found. Before a search, lists those followed, or else some to meet."""
    if text := request.GET.get("q", "").strip():
        players = search(Visitor.of(request), text)
    else:
        followed = User.objects.filter(followers__follower=request.user.pk or 0, is_active=True)
        players = followed.select_related("rating").order_by("username")
    page = Paginator(players, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "text": text,
        "page": page,
        "regulars": [] if page else _regulars(request.user.pk),
        "blocked": blocked_by(request.user.pk),
    }
    return render(request, "profiles/search.html", context)


def _regulars(viewer_id: int | None) -> list[User]:
    """Returns the players who have won the most dailies this month, without the viewer."""
    leaders = site_table(Table.WINS, Period.MONTH).page(1, None).entries
    names = [leader.username for leader in leaders]
    players = (
        User.objects.filter(username__in=names).exclude(pk=viewer_id or 0).select_related("rating")
    )
    return sorted(players, key=lambda player: names.index(player.username))[:_MOST_REGULARS]
