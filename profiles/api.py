"""The JSON API's routes for players. A route's docstring is its description in the reference."""

import datetime as dt
from typing import Any, NamedTuple

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from accounts.access.callers import ANYONE
from accounts.models import Picture, User
from accounts.players import find_player
from accounts.visitors import Visitor
from core.api import PageNumber, or_error, rows_on_page
from games.access.listings import games_on_profile
from games.access.sight import consents
from games.models import Unranked
from games.play.figures import Figures, figures_of
from games.play.ranking import unranked_reason
from leaderboards.ratings.labels import RatingLabel, rating_label_of
from modes.tables.wins import count_on_profile
from profiles.badges.keeping import awards_of
from profiles.badges.showing import Award, entries_of
from profiles.views import PLAYERS_A_PAGE, search

PAGE_SIZE = 50
CURSOR = r"^[0-9]{1,17}-[0-9]{1,6}$"

_EPOCH, _MICROSECOND = dt.datetime.fromtimestamp(0, dt.UTC), dt.timedelta(microseconds=1)
router = Router(tags=["players"])


class ListedGame(Schema):
    id: str | None = Field(description="Null while the profile would not link to it.")
    kind: str
    variant: str
    deal: int | None
    daily: dt.date | None
    started_at: dt.datetime
    status: str = Field(description="`won`, `resigned`, `expired` or `unfinished`.")
    elapsed_ms: int | None = Field(description="Of a win.")
    moves: int | None = Field(description="Of a win.")
    unranked_reason: str | None


class GameList(Schema):
    total: int
    entries: list[ListedGame]
    next: str | None = Field(description="The `after` of the next page, or null on the last.")


class _Cursor(NamedTuple):
    """A place in the list: a start time, and how many games with that very time came before.

    It holds no game's id, since that could be a spoiler.
    """

    started_at: dt.datetime
    ties: int

    def __str__(self) -> str:
        return f"{(self.started_at - _EPOCH) // _MICROSECOND}-{self.ties}"

    @classmethod
    def parse(cls, text: str) -> "_Cursor":
        microseconds, ties = map(int, text.split("-"))
        return cls(_EPOCH + microseconds * _MICROSECOND, ties)


class Player(Schema):
    username: str
    picture: Picture | None = Field(description="Null if they have chosen none.")
    picture_url: str | None = Field(description="The path of a square SVG, to be shown round.")
    rating: RatingLabel


class Profile(Player):
    won_together: int = Field(description="At shared tables. Hidden with casual games, as 0.")


class Players(Schema):
    total: int
    entries: list[Player]


class OwnFigures(Schema):
    won: int
    lost: int = Field(description="Given up, out of time, or voided.")
    unfinished: int
    win_rate: int | None = Field(description="The percentage of finished games, rounded down.")
    won_this_week: int = Field(description="In the last seven days.")
    won_the_week_before: int


class AwardList(Schema):
    entries: list[Award]


class SearchQuery(PageNumber):
    q: str = ""


class GamesQuery(PageNumber):
    after: str | None = Field(None, pattern=CURSOR, description="The `next` of the page before.")
    kind: str | None = Field(None, pattern="^[a-z_]{1,32}$", description="Such as `daily`.")


@router.get("/me/statistics", response=or_error({200: OwnFigures}), auth=ANYONE)
def own_figures(request: HttpRequest) -> Figures:
    """Counts the games of the player or guest, as a profile does: no practice, and none unmoved."""
    return figures_of(Visitor.of(request))


@router.get("/players", response=or_error({200: Players}), auth=ANYONE)
def search_players(request: HttpRequest, query: Query[SearchQuery]) -> Players:
    """Lists the players whose names begin with `q`, and then those whose names hold it."""
    found, total = rows_on_page(search(Visitor.of(request), query.q), query.page, PLAYERS_A_PAGE)
    return Players(total=total, entries=list(map(_as_player, found)))


@router.get("/players/{username}", response=or_error({200: Profile}), auth=ANYONE)
def show_player(request: HttpRequest, username: str) -> Profile:
    player = find_player(username)
    won_together = count_on_profile(player, Visitor.of(request).user_id)
    return Profile(**dict(_as_player(player)), won_together=won_together)


@router.get("/players/{username}/badges", response=or_error({200: AwardList}), auth=ANYONE)
def list_badges(request: HttpRequest, username: str) -> AwardList:
    """Lists the badges and each month's best medal, the earliest first, as the profile has them."""
    awards = awards_of(find_player(username), Visitor.of(request).user_id)
    return AwardList(entries=entries_of(awards))


@router.get("/players/{username}/games", response=or_error({200: GameList}), auth=ANYONE)
def list_games(request: HttpRequest, username: str, query: Query[GamesQuery]) -> GameList:
    """Lists a profile's games, the last to start first. With `after`, new ones shift no page."""
    visitor, player = Visitor.of(request), find_player(username)
    games = games_on_profile(visitor, player).order_by("-started_at", "pk")
    games = games.filter(kind=query.kind) if query.kind else games
    total, first = games.count(), (query.page - 1) * PAGE_SIZE
    if query.after:
        cursor = _Cursor.parse(query.after)
        games = games.filter(started_at__lte=cursor.started_at)
        first += cursor.ties
    rows = games.select_related("layout", "result")
    found = list(rows[first : first + PAGE_SIZE + 1]) if first < total else []
    shown, following = found[:PAGE_SIZE], None
    if len(found) > PAGE_SIZE:
        last = shown[-1]
        ties = games.filter(started_at=last.started_at, pk__lte=last.pk).count()
        following = str(_Cursor(last.started_at, ties))
    may_watch = visitor.user_id == player.pk or consents(player)
    entries = [_listed(game, may_watch) for game in shown]
    return GameList(total=total, entries=entries, next=following)


def _as_player(player: User) -> Player:
    picture = Picture(player.picture) if player.picture else None
    return Player(
        username=player.username,
        picture=picture,
        picture_url=picture.url if picture else None,
        rating=rating_label_of(player),
    )


def _listed(game: Any, may_watch: bool) -> ListedGame:
    """Returns a game's entry, without its id if the visitor may not open it."""
    result = getattr(game, "result", None)
    win = result if result and result.is_won else None
    reason = unranked_reason(game, assisted=False, late=False)
    if result:
        reason = Unranked.VOIDED if result.voided else result.unranked_reason or None
    return ListedGame(
        id=game.pk if game.is_linked and (result or may_watch) else None,
        kind=game.kind,
        variant=game.layout.variant,
        deal=game.layout.number,
        daily=game.daily_id,
        started_at=game.started_at,
        status=result.status if result else "unfinished",
        elapsed_ms=win and win.elapsed_ms,
        moves=win and win.moves,
        unranked_reason=reason,
    )
