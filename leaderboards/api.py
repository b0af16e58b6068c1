from typing import Annotated, TypeVar

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from accounts.visitors import Visitor
from core.api import or_error
from games.access.sight import known_game
from games.coach.par import find_par
from games.dealing import dailies
from games.engine.deals import parse_deal_number
from leaderboards import scopes
from leaderboards.models import Table
from leaderboards.ranking import Page, Ranking
from leaderboards.refusals import SignInToNarrow
from leaderboards.scopes import By, RankedScore, RankedWin
from leaderboards.standings import Period

router = Router(tags=["leaderboards"])

T = TypeVar("T")


class PageQuery(Schema):
    page: Annotated[int, Field(ge=1)] = 1
    following: bool = False

    def page_of(self, ranking: Ranking[T], request: HttpRequest) -> Page[T]:
        viewer_id = request.user.pk
        if self.following:
            if not viewer_id:
                raise SignInToNarrow
            return ranking.page_among_followed(self.page, viewer_id)
        return ranking.page(self.page, viewer_id)


class WinsQuery(PageQuery):
    by: By = By.TIME


class TableQuery(PageQuery):
    period: Period = Period.ALL


class WinsPage(Schema):
    total: int
    entries: list[RankedWin]
    me: RankedWin | None


class TablePage(Schema):
    total: int
    entries: list[RankedScore]
    me: RankedScore | None


class Place(Schema):
    rank: int
    total: int


class Standing(Schema):
    par: int | None
    time: Place | None
    moves: Place | None


@router.get("/leaderboards/daily/{date}", response=or_error({200: WinsPage}))
def daily_board(request: HttpRequest, date: str, query: Query[WinsQuery]) -> Page[RankedWin]:
    """`date` is YYYY-MM-DD or `today`."""
    daily = dailies.find(dailies.parse_date(date))
    return query.page_of(scopes.daily_leaderboard(daily.date, query.by), request)


@router.get("/leaderboards/deals/{number}", response=or_error({200: WinsPage}))
def deal_board(request: HttpRequest, number: str, query: Query[WinsQuery]) -> Page[RankedWin]:
    return query.page_of(scopes.deal_leaderboard(parse_deal_number(number), query.by), request)


@router.get("/leaderboards/tables/{table}", response=or_error({200: TablePage}))
def site_table(request: HttpRequest, table: Table, query: Query[TableQuery]) -> Page[RankedScore]:
    """`value` is in milliseconds, moves over par, wins or days."""
    return query.page_of(scopes.site_table(table, query.period), request)


@router.get("/games/{game_id}/standing", response=or_error({200: Standing}))
def standing(request: HttpRequest, game_id: str) -> Standing:
    """Par, and where the best win of this game's player stands on the leaderboards of its deal."""
    game = known_game(Visitor.of(request), game_id)
    # Only a numbered deal: par would tell whether an import can be won, which is solver help.
    if game.layout.number:
        find_par(game.layout, Visitor.of(request))
    places: dict[By, Place] = {}
    for by in By:
        leaderboard = scopes.leaderboard_of(game, by)
        if leaderboard and game.player_id and (place := leaderboard.place_of(game.player_id)):
            places[by] = Place(rank=place[0], total=place[1])
    return Standing(par=game.layout.par, time=places.get(By.TIME), moves=places.get(By.MOVES))
