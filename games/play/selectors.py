"""Finding games. Nothing here writes, or asks who may see them: `games.access` does that."""

from collections.abc import Collection

from accounts.visitors import Visitor
from core.ids import is_id
from games.models import Daily, Game
from games.refusals import NoSuchGame


def find_game(game_id: str) -> Game:
    if is_id(game_id) and (game := find_games([game_id]).get(game_id)):
        return game
    raise NoSuchGame


def find_games(game_ids: Collection[str]) -> dict[str, Game]:
    return Game.objects.select_related("layout", "embargo", "player", "result").in_bulk(game_ids)


def attempt_at(daily: Daily, visitor: Visitor) -> Game | None:
    attempts = Game.objects.played_by(visitor).daily_attempts().filter(daily=daily)
    # Not `first`: to honour its ordering, PostgreSQL may walk through every game.
    return next(iter(attempts.select_related("layout", "result")), None)
