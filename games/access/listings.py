"""Which games appear in lists that other people see."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Case, Q, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from core.serving.sharing import read_once
from games.access.sight import may_see
from games.engine.history import Status
from games.models import Embargo, Game, Layout, Result
from games.models.game import BOT_REASON, UNTIMED_REASONS, GameQuerySet
from games.modes import every_mode

MOST_TO_WATCH = 30
RECENT_WINS = 8
_FINISHES_LOOKED_AT = 200
_STARTED_WITHIN = dt.timedelta(hours=3)
_ACTIVE_WITHIN = dt.timedelta(minutes=3)
# A player can keep their games off their profile, but not their part in a contest.
_ON_PROFILE = Q(public=True) & (Q(contest=True) | Q(player__shows_casual_games=True))


class LiveGame(NamedTuple):
    id: str
    player: str
    title: str
    leaderboard_url: str | None
    is_visible: bool = True


class RecentWin(NamedTuple):
    id: str
    player: str
    title: str
    elapsed_ms: int
    finished_at: dt.datetime
    layout: Layout


def games_to_watch(visitor: Visitor) -> list[LiveGame]:
    """Other people's games that are being played, and whether the visitor may see each."""
    playing = read_once("games being played", _being_played)
    others = [it for it in playing if it[0] != visitor.user_id][:MOST_TO_WATCH]
    visible = {each: may_see(visitor, each) for each in {embargo for _, embargo, _ in others}}
    return [game._replace(is_visible=visible[embargo]) for _, embargo, game in others]


def _being_played() -> list[tuple[int | None, Embargo | None, LiveGame]]:
    """The latest of each player, with one to spare for the visitor's own."""
    now = timezone.now()
    recent = (
        Game.objects.filter(public=True, started_at__gt=now - _STARTED_WITHIN, result=None)
        .filter(kind__in=[mode.kind for mode in every_mode() if mode.listed_live])
        .filter(player__may_be_watched=True, player__is_active=True)
        .exclude(_is_found_only_by_link())
        .exclude(unranked_reason=BOT_REASON)
        .exclude(is_unseen=True, last_played_at=None)  # its clock has not started
        .alias(active_at=Coalesce("last_played_at", "started_at"))
        .filter(active_at__gt=now - _ACTIVE_WITHIN)
        .order_by("-started_at")
    )
    latest: dict[int, str] = {}
    for player, pk in recent.values_list("player", "pk")[: 10 * MOST_TO_WATCH]:
        latest.setdefault(player, pk)
    games = Game.objects.filter(pk__in=list(latest.values())[: MOST_TO_WATCH + 1])
    games = games.select_related("player", "layout", "embargo").order_by("-started_at")
    return [
        (it.player_id, it.embargo, LiveGame(it.pk, str(it.player), it.title, it.leaderboard_url))
        for it in games.only(
            "kind",
            "imported",
            "daily",
            "player__username",
            "layout__number",
            "layout__variant",
            "embargo",
        )
    ]


def wins_on_profiles(now: dt.datetime) -> GameQuerySet:
    """Those that the server timed, and that had no help."""
    return (
        Game.objects.filter(_ON_PROFILE, counts_on_profile=True, player__is_active=True)
        .filter(result__status=Status.WON, result__voided=False, result__assisted=False)
        .exclude(unranked_reason__in=UNTIMED_REASONS)
        .exclude(embargo__open_to_outsiders=True, embargo__lifts_at__gt=now)
    )


def recent_wins() -> list[RecentWin]:
    """Those that a profile would list, whose replays are open to all."""
    latest = Result.objects.order_by("-finished_at").values("pk")[:_FINISHES_LOOKED_AT]
    wins = (
        wins_on_profiles(now := timezone.now())
        .filter(pk__in=latest, player__may_be_watched=True)
        .exclude(embargo__lifts_at__gt=now)
        .select_related("player", "layout", "result")
    )
    return [
        RecentWin(
            it.pk, str(it.player), it.title, it.result.elapsed_ms, it.result.finished_at, it.layout
        )
        for it in wins.order_by("-result__finished_at")[:RECENT_WINS]
    ]


def games_on_profile(visitor: Visitor, player: User) -> GameQuerySet:
    """Each has `is_linked`: whether the list may lead to its cards."""
    games = Game.objects.filter(player=player, has_move=True, exercise=False)
    if visitor.user_id == player.pk:
        return games.annotate(is_linked=Value(True))
    is_linked = Case(When(_is_found_only_by_link(), then=False), default=True)
    return games.filter(_ON_PROFILE).annotate(is_linked=is_linked)


def may_be_pictured(visitor: Visitor, game: Game) -> bool:
    """Whether a list that holds the game may show its cards. It errs towards their backs."""
    if game.is_played_by(visitor):
        return bool(game.last_played_at or not game.is_unseen) and game.started_at <= timezone.now()
    if game.embargo and game.embargo.lifts_at > timezone.now():
        return False
    return hasattr(game, "result") or bool(game.layout.number)


def is_open_to_all(game: Game) -> bool:
    """Whether anyone could find it from its player's profile, and see its cards."""
    listed = Game.objects.filter(_ON_PROFILE, pk=game.pk, player__is_active=True)
    return listed.exclude(embargo__lifts_at__gt=timezone.now()).exists()


def _is_found_only_by_link() -> Q:
    """Anyone who finds a contest that has onlookers can watch it. Its mode decides who does."""
    return Q(embargo__open_to_outsiders=True, embargo__lifts_at__gt=timezone.now())
