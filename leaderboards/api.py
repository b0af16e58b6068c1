import datetime as dt
from typing import TypeVar

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from accounts.access.callers import ANYONE
from accounts.visitors import Visitor
from core.api import PageNumber, or_error
from games.access.sight import known_game
from games.coach.par import find_par
from games.dealing import dailies
from games.engine.deals import parse_deal_number
from games.engine.variants import variant_or_standard
from games.models import Game
from leaderboards import scopes
from leaderboards.daily_streaks import Mark, marks_of, streaks_in, to_catch_up
from leaderboards.models import Table
from leaderboards.paging import players_shown
from leaderboards.personal_bests import Best, personal_bests
from leaderboards.ranking import Page, Ranking
from leaderboards.ratings.showing import rating_leaderboard
from leaderboards.scopes import By, RankedScore, RankedWin
from leaderboards.sharing import share_of
from leaderboards.standings import Period

router = Router(tags=["leaderboards"])

T = TypeVar("T")


class PageQuery(PageNumber):
    following: bool = False
    club: str | None = Field(None, description="The id of a club that the caller is in.")

    def page_of(self, ranking: Ranking[T], request: HttpRequest) -> Page[T]:
        viewer_id = request.user.pk
        players = players_shown(viewer_id, following=self.following, club=self.club)
        if players is None:
            return ranking.page(self.page, viewer_id)
        return ranking.page_among(players, self.page, viewer_id)


class WinsQuery(PageQuery):
    by: By = By.TIME


class DealQuery(WinsQuery):
    variant: str | None = None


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


class OnDaily(Schema):
    mark: Mark | None
    can_be_caught_up: bool
    streak: int
    share: str | None
    to_catch_up: dt.date | None = Field(description="Another daily that the streak is waiting for.")


class Standing(Schema):
    par: int | None
    par_at_least: int | None = Field(description="No win is shorter. Null until a proof is tried.")
    par_proved: bool
    perfect: bool
    time: Place | None
    moves: Place | None
    personal_bests: list[Best] = Field(description="Only for the game's own player.")
    daily: OnDaily | None = Field(description="Only for the game's own player, signed in.")


@router.get("/leaderboards/daily/{date}", response=or_error({200: WinsPage}), auth=ANYONE)
def daily_board(request: HttpRequest, date: str, query: Query[WinsQuery]) -> Page[RankedWin]:
    """Lists a daily's leaderboard. `date` is YYYY-MM-DD or `today`."""
    daily = dailies.find(dailies.parse_date(date))
    return query.page_of(scopes.daily_leaderboard(daily.date, query.by), request)


@router.get("/leaderboards/deals/{number}", response=or_error({200: WinsPage}), auth=ANYONE)
def deal_board(request: HttpRequest, number: str, query: Query[DealQuery]) -> Page[RankedWin]:
    deal, variant = parse_deal_number(number), variant_or_standard(query.variant)
    return query.page_of(scopes.deal_leaderboard(deal, query.by, variant), request)


@router.get("/leaderboards/tables/{table}", response=or_error({200: TablePage}), auth=ANYONE)
def site_table(request: HttpRequest, table: Table, query: Query[TableQuery]) -> Page[RankedScore]:
    """Lists a site-wide table. `value` is in milliseconds, moves over par, wins or days."""
    return query.page_of(scopes.site_table(table, query.period), request)


@router.get("/leaderboards/ratings", response=or_error({200: TablePage}), auth=ANYONE)
def rating_board(request: HttpRequest, query: Query[PageQuery]) -> Page[RankedScore]:
    """Lists the ratings that are not provisional, of players with a rated duel in 30 days."""
    return query.page_of(rating_leaderboard(), request)


@router.get("/games/{game_id}/standing", response=or_error({200: Standing}), auth=ANYONE)
def standing(request: HttpRequest, game_id: str) -> Standing:
    """Returns par, and the ranks of the best win of this game's player on its deal."""
    visitor = Visitor.of(request)
    game = known_game(visitor, game_id)
    # Only a numbered deal: par would tell whether an import can be won, which is solver help.
    if game.layout.number:
        find_par(game.layout, visitor)
    ranks: dict[By, tuple[int, int]] = {}
    for by in By:
        leaderboard = scopes.leaderboard_of(game, by)
        if place := leaderboard and leaderboard.place_of(game.player_id):
            ranks[by] = place
    places = {by: Place(rank=rank, total=total) for by, (rank, total) in ranks.items()}
    is_own = game.is_played_by(visitor) and hasattr(game, "result")
    return Standing(
        par=game.layout.par,
        par_at_least=game.layout.par_at_least,
        par_proved=game.layout.par_proved,
        perfect=hasattr(game, "result") and game.result.is_perfect,
        time=places.get(By.TIME),
        moves=places.get(By.MOVES),
        personal_bests=personal_bests(game) if is_own else [],
        daily=_on_daily(visitor, game, ranks) if is_own else None,
    )


def _on_daily(visitor: Visitor, game: Game, ranks: dict[By, tuple[int, int]]) -> OnDaily | None:
    """Returns what a finished game of a daily means for its player's streak."""
    if not (game.daily and game.player):
        return None
    marks, result = marks_of(game.player.pk), game.result
    streak = streaks_in(marks).current
    share = None
    if result.is_of_daily_attempt and result.is_won and not result.voided:
        share = str(share_of(visitor, game.daily, game, game.player.preferences, ranks, streak))
    waiting = to_catch_up(marks, dailies.today())
    return OnDaily(
        mark=marks.get(game.daily.date),
        can_be_caught_up=game.daily.can_be_caught_up,
        streak=streak,
        share=share,
        to_catch_up=waiting.date if waiting and waiting.date != game.daily.date else None,
    )
