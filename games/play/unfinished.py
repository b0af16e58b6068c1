"""The games that a player can go back to, and how far each has got."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from django.core.cache import caches
from django.db.models import Q
from django.db.models.functions import Coalesce

from accounts.visitors import Visitor
from core.database import FromNow
from core.refusals import Refusal
from games import limits
from games.engine.history import fold
from games.engine.position import Position
from games.models import Game, Layout
from games.models.game import GameQuerySet
from games.modes import CASUAL
from games.play import log

PAGE_SIZE = 20
_CACHE_SECONDS = 24 * 3600
# A contest, or a game with a deadline, matters even before its first move.
_MATTERS = (Q(contest=True) | Q(deadline__isnull=False)) & Q(started_at__lte=FromNow())
_UNFINISHED = (
    Game.objects.filter(Q(has_move=True) | _MATTERS, result=None, exercise=False)
    .select_related("layout")
    .order_by(Coalesce("last_played_at", "started_at").desc(), "pk")
)
# Only what the home page needs: each column costs the ORM more than the database.
_BRIEFLY = cast(GameQuerySet, log.with_last_entry(_UNFINISHED)).only(
    *("player", "guest_id", "kind", "daily", "imported", "counts_on_profile", "is_unseen"),
    *("started_at", "last_played_at", "log_length"),
    *("layout__number", "layout__variant", "layout__board"),
)


class Unfinished(NamedTuple):
    game: Game
    played_at: dt.datetime
    position: Position | None = None  # unknown if its log is more than the player may read just now
    moves: int | None = None
    last_seat: int | None = None  # at a shared table, who made the last move that stands


def unfinished_games(visitor: Visitor) -> GameQuerySet:
    """Returns the visitor's games, the last played first, to within `log.LAST_PLAYED_LAG`."""
    return _UNFINISHED.played_by(visitor)


def open_game_on(layout: Layout, visitor: Visitor) -> Game | None:
    """Returns the visitor's casual game of a deal that they played last, if one is unfinished."""
    return unfinished_games(visitor).filter(kind=CASUAL.kind, layout=layout.pk).first()


def last_played(visitor: Visitor, but: Game | None = None) -> tuple[Unfinished | None, int]:
    """Returns the latest other than `but`, and how many there are, `but` included."""
    games = list(_BRIEFLY.played_by(visitor)[:PAGE_SIZE])
    count = len(games) if len(games) < PAGE_SIZE else unfinished_games(visitor).count()
    latest = with_progress(visitor, [game for game in games if game != but], 1)
    return next(iter(latest), None), count


def with_progress(visitor: Visitor, games: Iterable[Any], most: int) -> list[Unfinished]:
    """Returns the `most` that were played last, each with its position and its count of moves.

    The games come from `log.with_last_entry`.
    """
    rows = [(_played_at(game), game, game.last_seq) for game in games]
    rows = sorted(rows, key=lambda row: row[0], reverse=True)[:most]
    # A log only grows, so what it gave at one length holds for good.
    keys = {game: f"position:{game.pk}:{seq}" for _, game, seq in rows}
    cache = caches["local"]  # a trip to Redis costs more than a process saves by sharing
    known = cache.get_many(keys.values())
    missing = [game for game, key in keys.items() if key not in known]
    missing = [game for game in missing if _may_read(visitor, game)]
    logs = log.read_each(missing) if missing else {}
    for game in missing:
        history = fold(game.layout.position, logs[game.pk])
        known[keys[game]] = (history.position, history.moves, history.done.last_seat)
        cache.set(f"position:{game.pk}:{history.seq}", known[keys[game]], _CACHE_SECONDS)
    return [Unfinished(game, played_at, *known.get(keys[game], ())) for played_at, game, _ in rows]


def _played_at(game: Any) -> dt.datetime:
    moment: dt.datetime = game.moment_at(game.last_ms)
    return max(moment, game.last_played_at or moment)


def _may_read(visitor: Visitor, game: Game) -> bool:
    try:
        limits.spend_on_logs(visitor, game)
    except Refusal:
        return False
    return True
