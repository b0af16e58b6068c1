from django.http import HttpRequest
from ninja import Query, Router, Schema

from accounts.models import User
from accounts.players import find_player
from accounts.visitors import Visitor
from core.api import PageNumber, or_error, rows_on_page
from leaderboards.ratings.badges import Badge, badge_of
from profiles.search import PAGE_SIZE, search

router = Router(tags=["players"])


class Player(Schema):
    username: str
    rating: Badge


class Players(Schema):
    total: int
    entries: list[Player]


class SearchQuery(PageNumber):
    q: str = ""


@router.get("/players", response=or_error({200: Players}))
def search_players(request: HttpRequest, query: Query[SearchQuery]) -> Players:
    """Names that begin with `q`, and then those that hold it."""
    found, total = rows_on_page(search(Visitor.of(request), query.q), query.page, PAGE_SIZE)
    return Players(total=total, entries=list(map(_described, found)))


@router.get("/players/{username}", response=or_error({200: Player}))
def show_player(request: HttpRequest, username: str) -> Player:
    return _described(find_player(username))


def _described(player: User) -> Player:
    return Player(username=player.username, rating=badge_of(player))
