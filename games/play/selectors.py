"""Finding games. Nothing here writes, or asks who may see them: `games.access` does that."""

from collections.abc import Collection
from contextlib import suppress

from accounts.visitors import Visitor
from core.ids import is_id
from games.models import Daily, Game
from games.refusals import NoSuchGame

_GAMES_IN_FULL = Game.objects.select_related("layout", "embargo", "player", "result")


def find_game(game_id: str) -> Game:
    """Returns a game with its layout, embargo, player and result, or raises `NoSuchGame`."""
    if is_id(game_id):
        with suppress(Game.DoesNotExist):
            return _GAMES_IN_FULL.get(pk=game_id)
    raise NoSuchGame


def find_games(game_ids: Collection[str]) -> dict[str, Game]:
    return _GAMES_IN_FULL.in_bulk(game_ids)


def attempt_at(daily: Daily, visitor: Visitor) -> Game | None:
    """Returns the visitor's attempt at a daily, with its result. An attempt needs an account."""
    if not visitor.user_id:
        return None
    theirs = Game.objects.daily_attempts().filter(player=visitor.user_id, daily=daily.date)
    # Not `first()`, which sorts: to honour an ordering, PostgreSQL may walk through every game.
    return next(iter(theirs.select_related("result")), None)
