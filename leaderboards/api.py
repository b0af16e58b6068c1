from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from accounts.schemas import or_error
from accounts.visitors import Visitor
from games import dailies
from games.engine.deals import parse_deal_number
from games.selectors import find_game
from games.solving import find_par
from leaderboards.boards import Board, By, Entry, Page

router = Router(tags=["leaderboards"])


class BoardQuery(Schema):
    by: By = By.TIME
    page: Annotated[int, Field(ge=1)] = 1


class BoardPage(Schema):
    total: int
    entries: list[Entry]
    me: Entry | None


class Place(Schema):
    rank: int
    total: int


class Standing(Schema):
    par: int | None
    time: Place | None
    moves: Place | None


@router.get("/leaderboards/daily/{date}", response=or_error({200: BoardPage}))
def daily_board(request: HttpRequest, date: str, query: Query[BoardQuery]) -> Page:
    """`date` is YYYY-MM-DD or `today`."""
    daily = dailies.find(dailies.parse_date(date))
    return Board.of_daily(daily.date, query.by).page(query.page, request.user.pk)


@router.get("/leaderboards/deals/{number}", response=or_error({200: BoardPage}))
def deal_board(request: HttpRequest, number: str, query: Query[BoardQuery]) -> Page:
    return Board.of_deal(parse_deal_number(number), query.by).page(query.page, request.user.pk)


@router.get("/games/{game_id}/standing", response=or_error({200: Standing}))
def standing(request: HttpRequest, game_id: str) -> Standing:
    """Par, and where the best win of this game's player stands on the boards of its deal."""
    game = find_game(game_id)
    find_par(game.layout, Visitor.of(request))
    places: dict[By, Place] = {}
    for by in By:
        board = Board.of_game(game, by)
        if board and game.player_id and (entry := board.entry_of(game.player_id)):
            places[by] = Place(rank=entry.rank, total=board.total())
    return Standing(par=game.layout.par, time=places.get(By.TIME), moves=places.get(By.MOVES))
