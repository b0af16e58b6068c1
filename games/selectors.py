"""Reading games."""

import re

from accounts.visitors import Visitor
from games.errors import NotFound
from games.models import Daily, Game, Kind
from games.play import Play
from games.spoilers import require_sight

_GAME_ID = re.compile("[A-Za-z0-9]{12}")


def find_game(game_id: str) -> Game:
    games = Game.objects.select_related("layout", "embargo", "player").filter(pk=game_id)
    if _GAME_ID.fullmatch(game_id) and (game := games.first()):
        return game
    raise NotFound("There is no such game.")


def visible_play(visitor: Visitor, game_id: str) -> Play:
    """The way to a game's cards and moves, for pages, the API and sockets alike."""
    game = find_game(game_id)
    require_sight(visitor, game)
    return Play.load(game)


def attempt_at(daily: Daily, visitor: Visitor) -> Game | None:
    attempts = Game.objects.played_by(visitor).filter(daily=daily, kind=Kind.DAILY)
    return attempts.select_related("layout", "result").first()


def unfinished_games(visitor: Visitor, most: int = 4) -> list[Game]:
    games = Game.objects.played_by(visitor).filter(result=None).select_related("layout")
    return list(games.order_by("-started_at")[:most])
