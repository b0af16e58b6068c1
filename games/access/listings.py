"""Which games appear in lists that other people see."""

import datetime as dt
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Case, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Block, Follow, User
from accounts.relations import blocked_by
from accounts.visitors import Visitor
from core.caching import cached
from core.database import FromNow
from games.access.sight import is_open_to_strangers, may_see
from games.engine.history import Status
from games.models import Embargo, Game, Layout, Result, Unranked
from games.models.game import UNTRUSTED_REASONS, GameQuerySet
from games.modes import every_mode
from games.play import first_look

MOST_TO_WATCH = 30
RECENT_WINS = 8
_FINISHES_LOOKED_AT = 200
_ACTIVE_WITHIN = dt.timedelta(minutes=3)
# A player can keep their games off their profile, but not their part in a contest.
_ON_PROFILE = Q(public=True) & (Q(contest=True) | Q(player__shows_casual_games=True))
_ON_A_SHOWN_PROFILE = _ON_PROFILE & Q(player__is_active=True)  # a banned player has none
# Open contests that anyone who finds them can watch, so that only their mode lists them.
_FOUND_ONLY_BY_LINK = Q(embargo__open_to_outsiders=True, embargo__lifts_at__gt=FromNow())
# The wins that profiles list, that the server saw played, and that had no help unless it was free.
_WINS_ON_PROFILES = (
    Game.objects.filter(_ON_PROFILE, counts_on_profile=True, player__is_active=True)
    .filter(result__status=Status.WON, result__voided=False)
    .filter(Q(result__assisted=False) | Q(unranked_reason=Unranked.RELAXED))
    .exclude(unranked_reason__in=UNTRUSTED_REASONS)
)

MOST_FOLLOWED_WINS = MOST_FOLLOWED_PLAYING = 4
_NEWEST_WIN = (
    _WINS_ON_PROFILES.exclude(_FOUND_ONLY_BY_LINK)
    .filter(player=OuterRef("followed"), started_at__gt=FromNow(-dt.timedelta(days=7)))
    .order_by("-started_at")
    .values("pk")[:1]
)
_FOLLOWED_WINS = Follow.objects.values_list(Subquery(_NEWEST_WIN), "followed__username", "followed")


class LiveGame(NamedTuple):
    id: str
    player: str
    title: str
    leaderboard_url: str | None
    is_visible: bool


class RecentWin(NamedTuple):
    id: str
    player: str
    title: str
    elapsed_ms: int
    layout: Layout


class _Live(NamedTuple):
    """Some players' games as a stranger sees them, by player, and the embargoes by game."""

    games: dict[int | None, LiveGame]
    embargoes: dict[str, Embargo]

    def seen_by(self, visitor: Visitor, player_ids: Iterable[int | None]) -> list[LiveGame]:
        """Returns those players' games, each with whether the visitor may see it."""
        games = [self.games[pk] for pk in player_ids if pk in self.games]
        if visitor.is_new:
            return games
        embargoes = [self.embargoes.get(game.id) for game in games]
        visible = {embargo: may_see(visitor, embargo) for embargo in set(embargoes)}
        return [
            game._replace(is_visible=visible[embargo])
            for game, embargo in zip(games, embargoes, strict=True)
        ]


class _BeingPlayed(NamedTuple):
    latest: dict[int, str]  # the id of each player's latest game
    blocked_by_anyone: set[int]  # of those players. For the others, no viewer's blocks are read.
    newest: _Live  # with one game to spare, for the visitor's own


def games_to_watch(visitor: Visitor) -> list[LiveGame]:
    """Returns other people's games that are being played, and whether the visitor may see each."""
    live = cached("games-being-played", _being_played).newest
    others = [player_id for player_id in live.games if player_id != visitor.user_id]
    return live.seen_by(visitor, others[:MOST_TO_WATCH])


def games_of_followed(visitor: Visitor, followed: Collection[int]) -> list[LiveGame]:
    """Returns what `games_to_watch` would of a few followed players, however many others play.

    It makes no query unless one of them is playing.
    """
    latest, blocked_by_anyone, live = cached("games-being-played", _being_played)
    playing = [player_id for player_id in latest if player_id in followed]
    blocked = blocked_by(visitor.user_id) if blocked_by_anyone.intersection(playing) else set()
    playing = [pk for pk in playing if pk not in blocked][:MOST_FOLLOWED_PLAYING]
    if not live.games.keys() >= set(playing):
        live = _read_live([latest[player_id] for player_id in playing])
    return live.seen_by(visitor, playing)


def people_playing() -> set[int | str]:
    """Returns the id of each player and guest who is at a game of their own. Programs are none."""
    games = _active_games().filter(Q(player__is_active=True) | ~Q(guest_id=""))
    return {player or guest for player, guest in games.values_list("player", "guest_id")}


def _active_games() -> GameQuerySet:
    """Returns the games that are being played, however long ago they began."""
    since = timezone.now() - _ACTIVE_WITHIN
    return (
        Game.objects.filter(Q(last_played_at__gt=since) | Q(started_at__gt=since), result=None)
        .exclude(unranked_reason=Unranked.BOT)
        .exclude(is_unseen=True, last_played_at=None)  # its clock has not started
    )


def _being_played() -> _BeingPlayed:
    recent = (
        _active_games()
        .filter(public=True, kind__in=[mode.kind for mode in every_mode() if mode.listed_live])
        .filter(player__may_be_watched=True, player__is_active=True)
        .exclude(_FOUND_ONLY_BY_LINK)
        # An expression, or the database may walk through every game's start to save a sort.
        .order_by(Coalesce("started_at", "last_played_at").desc())
    )
    latest: dict[int, str] = {}
    for player, pk in recent.values_list("player", "pk")[: 10 * MOST_TO_WATCH]:
        latest.setdefault(player, pk)
    blocked = Block.objects.filter(blocked__in=latest).values_list("blocked", flat=True)
    newest = _read_live(list(latest.values())[: MOST_TO_WATCH + 1])
    return _BeingPlayed(latest, set(blocked.distinct()), newest)


def _read_live(game_ids: list[str]) -> _Live:
    games = Game.objects.filter(pk__in=game_ids)
    games = games.select_related("player", "layout", "embargo").order_by("-started_at")
    games = games.only(
        "kind",
        "imported",
        "daily",
        "player__username",
        "layout__number",
        "layout__variant",
        "embargo",
    )
    embargoes = {game.pk: game.embargo for game in games if game.embargo}
    hidden = {embargo for embargo in set(embargoes.values()) if not may_see(Visitor(), embargo)}
    playing = {
        game.player_id: LiveGame(
            game.pk, str(game.player), game.title, game.leaderboard_url, game.embargo not in hidden
        )
        for game in games
    }
    return _Live(playing, embargoes)


def recent_wins(viewer: str = "") -> list[RecentWin]:
    """Returns the latest wins that a profile would list, and whose replays are open to all.

    They are read afresh if one is by the player named `viewer`, who may just have hidden it.
    """
    wins = cached("recent-wins", _recent_wins)
    if any(win.player == viewer for win in wins):
        return cached("recent-wins", _recent_wins, refresh=True)
    return wins


def _recent_wins() -> list[RecentWin]:
    latest = Result.objects.order_by("-finished_at").values("pk")[:_FINISHES_LOOKED_AT]
    wins = (
        _WINS_ON_PROFILES.filter(pk__in=latest, player__may_be_watched=True)
        .exclude(unranked_reason=Unranked.RELAXED)  # this list is of times
        .exclude(embargo__lifts_at__gt=timezone.now())
        .select_related("player", "layout", "result")
    )
    return [
        RecentWin(
            id=game.pk,
            player=str(game.player),
            title=game.title,
            elapsed_ms=game.result.elapsed_ms,
            layout=game.layout,
        )
        for game in wins.order_by("-result__finished_at")[:RECENT_WINS]
    ]


def games_on_profile(visitor: Visitor, player: User) -> GameQuerySet:
    """Returns the games that a profile lists. `is_linked` says if it may lead to their cards."""
    games = Game.objects.filter(player=player, has_move=True, exercise=False)
    if visitor.user_id == player.pk:
        return games.annotate(is_linked=Value(True))
    is_linked = Case(When(_FOUND_ONLY_BY_LINK, then=False), default=True)
    return games.filter(_ON_PROFILE).annotate(is_linked=is_linked)


def may_be_pictured(visitor: Visitor, game: Game) -> bool:
    """Returns whether a list that holds the game may show its cards. In doubt, it may not."""
    if game.is_played_by(visitor):
        return not first_look.is_awaited(game) and game.started_at <= timezone.now()
    if game.is_embargoed:
        return False
    return hasattr(game, "result") or bool(game.layout.number)


def is_open_to_all(game: Game) -> bool:
    """Returns whether anyone could find the game from its player's profile, and see its cards."""
    listed = Game.objects.filter(_ON_A_SHOWN_PROFILE, pk=game.pk)
    return listed.exclude(embargo__lifts_at__gt=timezone.now()).exists()


def games_to_publish(game_ids: Collection[str]) -> list[Game]:
    """Returns those of some finished games that a stranger could open, and that nobody hides.

    A banned player's are left out, since they can no longer choose to hide them.
    """
    games = Game.objects.filter(pk__in=game_ids).exclude(embargo__lifts_at__gt=timezone.now())
    games = games.filter(Q(player=None) | _ON_A_SHOWN_PROFILE)
    games = games.select_related("layout", "embargo", "player", "result").order_by("pk")
    return list(filter(is_open_to_strangers, games))


@dataclass(frozen=True)
class FollowedWins:
    """The latest win of each followed player. Only a page that has not cached them loads them."""

    keys: list[tuple[str, str]]  # each game's id and its player's name
    player_ids: set[int]  # of all who are followed, with a win or without

    def __bool__(self) -> bool:
        return bool(self.keys)

    def games(self) -> list[tuple[Game, bool]]:
        """Returns the newest few, each with whether anyone may see its cards."""
        games = Game.objects.filter(pk__in=dict(self.keys)).order_by("-result__finished_at")
        games = games.select_related("player", "layout", "result", "embargo")
        return [(game, may_be_pictured(Visitor(), game)) for game in games[:MOST_FOLLOWED_WINS]]


def wins_of_followed(player_id: int) -> FollowedWins:
    """Returns one win of each followed player, so that one busy player does not fill the list."""
    rows = _FOLLOWED_WINS.filter(follower=player_id)
    return FollowedWins(sorted(row[:2] for row in rows if row[0]), {row[2] for row in rows})
