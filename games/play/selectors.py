"""Finding games. Nothing here writes, or asks who may see them: `games.access` does that."""

import datetime as dt
from collections.abc import Collection
from typing import cast

from accounts.visitors import Visitor
from core import prepared
from core.ids import is_id
from games.models import Daily, Game
from games.models.game import GameQuerySet
from games.refusals import NoSuchGame


def find_game(game_id: str) -> Game:
    if is_id(game_id):
        for game in prepared.fetch("game", lambda pk: _in_full().filter(pk=pk), game_id):
            return cast(Game, game)
    raise NoSuchGame


def find_games(game_ids: Collection[str]) -> dict[str, Game]:
    return _in_full().in_bulk(game_ids)


def attempt_at(daily: Daily, visitor: Visitor) -> Game | None:
    # An attempt needs an account.
    return attempt_query(daily, visitor.user_id).run() if visitor.user_id else None


def attempt_query(daily: Daily, player_id: int) -> prepared.Later[Game | None]:
    def attempts(player: int, date: dt.date) -> GameQuerySet:
        # Not sorted: to honour an ordering, PostgreSQL may walk through every game.
        theirs = Game.objects.daily_attempts().filter(player=player, daily=date)
        return theirs.select_related("result")

    return prepared.later("attempt", attempts, player_id, daily.date, then=prepared.first)


def _in_full() -> GameQuerySet:
    return Game.objects.select_related("layout", "embargo", "player", "result")
