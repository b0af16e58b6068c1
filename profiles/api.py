"""The JSON API's routes for players. A route's docstring is its description in the reference."""

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from accounts.access.callers import ANYONE
from accounts.models import User
from accounts.players import find_player
from accounts.visitors import Visitor
from core.api import PageNumber, or_error, rows_on_page
from leaderboards.ratings.badges import Badge, badge_of
from profiles.game_list import CURSOR, GameList, page_of_games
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


class GamesQuery(PageNumber):
    after: str | None = Field(None, pattern=CURSOR, description="The `next` of the page before.")
    kind: str | None = Field(None, pattern="^[a-z_]{1,32}$", description="Such as `daily`.")


@router.get("/players", response=or_error({200: Players}), auth=ANYONE)
def search_players(request: HttpRequest, query: Query[SearchQuery]) -> Players:
    """Lists the players whose names begin with `q`, and then those whose names hold it."""
    found, total = rows_on_page(search(Visitor.of(request), query.q), query.page, PAGE_SIZE)
    return Players(total=total, entries=list(map(_as_player, found)))


@router.get("/players/{username}", response=or_error({200: Player}), auth=ANYONE)
def show_player(request: HttpRequest, username: str) -> Player:
    return _as_player(find_player(username))


@router.get("/players/{username}/games", response=or_error({200: GameList}), auth=ANYONE)
def list_games(request: HttpRequest, username: str, query: Query[GamesQuery]) -> GameList:
    """Lists a profile's games, the last to start first. With `after`, new ones shift no page."""
    return page_of_games(Visitor.of(request), find_player(username), **dict(query))


def _as_player(player: User) -> Player:
    return Player(username=player.username, rating=badge_of(player))
