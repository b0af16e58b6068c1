"""Reading games."""

import datetime as dt

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.errors import NotAllowed
from games.errors import NotFound
from games.models import Command, Daily, Game, Kind
from games.models.game import is_id
from games.play import Play
from games.spoilers import may_see, require_sight

MOST_TO_WATCH = 30
_STARTED_WITHIN = dt.timedelta(hours=3)
_ACTIVE_WITHIN = dt.timedelta(minutes=3)


def find_game(game_id: str) -> Game:
    games = Game.objects.select_related("layout", "embargo", "player").filter(pk=game_id)
    if is_id(game_id) and (game := games.first()):
        return game
    raise NotFound("There is no such game.")


def visible_play(visitor: Visitor, game_id: str) -> Play:
    """The way to a game's cards and moves, for pages, the API and sockets alike."""
    game = find_game(game_id)
    require_sight(visitor, game)
    play = Play.load(game)
    if not play.history.is_over and not game.is_played_by(visitor):
        _require_consent(game)  # or reloading the replay would be watching
    return play


def attempt_at(daily: Daily, visitor: Visitor) -> Game | None:
    attempts = Game.objects.played_by(visitor).filter(daily=daily, kind=Kind.DAILY)
    # Not `first`: to honour its ordering, PostgreSQL may walk through every game.
    return next(iter(attempts.select_related("layout", "result")), None)


def unfinished_games(visitor: Visitor, most: int = 4) -> list[Game]:
    games = Game.objects.played_by(visitor).filter(result=None).select_related("layout")
    # An attempt or a race matters even before its first move.
    begun = Exists(Command.objects.filter(game=OuterRef("pk"), type="move"))
    return list(games.filter(begun | Q(deadline__isnull=False)).order_by("-started_at")[:most])


def watchable_game(visitor: Visitor, game_id: str) -> Game:
    game = find_game(game_id)
    require_sight(visitor, game)
    _require_consent(game)
    return game


def games_to_watch(visitor: Visitor) -> list[tuple[Game, bool]]:
    """Other people's games with a recent command, and whether the visitor may see each."""
    now, log = timezone.now(), Command.objects.filter(game=OuterRef("pk")).order_by("-seq")
    recent = (
        Game.objects.filter(started_at__gt=now - _STARTED_WITHIN, result=None)
        .filter(Q(kind=Kind.DAILY) | Q(player__shows_casual_games=True))
        .filter(player__may_be_watched=True, player__is_active=True)
        .exclude(Q(kind=Kind.RACE) | Q(player=visitor.user_id))
        .annotate(last_ms=Subquery(log.values("at_ms")[:1]))
        .select_related("player", "layout", "embargo")
        .order_by("-started_at")[: 10 * MOST_TO_WATCH]
    )
    latest: dict[int | None, Game] = {}
    for game in recent:
        if now - game.moment_at(getattr(game, "last_ms", 0) or 0) < _ACTIVE_WITHIN:
            latest.setdefault(game.player_id, game)
    games = list(latest.values())[:MOST_TO_WATCH]
    visible = {each: may_see(visitor, each) for each in {game.embargo for game in games}}
    return [(game, visible[game.embargo]) for game in games]


def _require_consent(game: Game) -> None:
    if game.player and not game.player.may_be_watched:
        raise NotAllowed("This player has chosen not to be watched.")
