"""Searching for a player."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import search_players
from accounts.visitors import Visitor
from core.limits import Allowance

PAGE_SIZE = 25
NAME_SEARCHES = Allowance("searches for a player", per_player=60, per_address=180)


def search(visitor: Visitor, text: str) -> QuerySet[User]:
    NAME_SEARCHES.spend(visitor)
    return search_players(text).select_related("rating")


@require_safe
def search_page(request: HttpRequest) -> HttpResponse:
    """Before a search, it lists those whom the visitor follows."""
    if text := request.GET.get("q", "").strip():
        players = search(Visitor.of(request), text)
    else:
        followed = User.objects.filter(followers__follower=request.user.pk or 0, is_active=True)
        players = followed.select_related("rating").order_by("username")
    page = Paginator(players, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "profiles/search.html", {"text": text, "page": page})
