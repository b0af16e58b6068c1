"""The games that a player can go back to, and how far each has got."""

import datetime as dt
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.history import fold
from games.models import Game
from games.models.game import GameQuerySet
from games.play import log

PAGE_SIZE = 20
_CACHE_SECONDS = 24 * 3600


class Unfinished(NamedTuple):
    game: Game
    played_at: dt.datetime
    cards_home: int
    moves: int


def unfinished_games(visitor: Visitor) -> GameQuerySet:
    """The last played first, to within `log.LAST_PLAYED_LAG`."""
    games = Game.objects.played_by(visitor).filter(result=None).select_related("layout")
    # A game with a deadline matters even before its first move.
    games = games.filter(
        Q(has_move=True) | Q(deadline__isnull=False, started_at__lte=timezone.now())
    )
    return games.order_by(Coalesce("last_played_at", "started_at").desc(), "pk")


def with_progress(games: GameQuerySet, most: int) -> list[Unfinished]:
    """The `most` that were played last, by their logs' exact times."""
    rows = [(game.moment_at(ms), game, seq) for game, seq, ms in log.with_last_entry(games)]
    rows = sorted(rows, key=lambda row: row[0], reverse=True)[:most]
    # A log only grows, so what it gave at one length holds for good.
    keys = {game: f"progress:{game.pk}:{seq}" for _, game, seq in rows}
    known = cache.get_many(keys.values())
    missing = [game for game, key in keys.items() if key not in known]
    logs = log.read_each(missing)
    for game in missing:
        history = fold(game.layout.position, logs[game.pk])
        known[keys[game]] = (history.position.cards_home, history.moves)
        cache.set(f"progress:{game.pk}:{history.seq}", known[keys[game]], _CACHE_SECONDS)
    return [Unfinished(game, played_at, *known[keys[game]]) for played_at, game, _ in rows]
