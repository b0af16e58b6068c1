"""Reading games."""

from django.db.models import Exists, OuterRef, Q

from accounts.visitors import Visitor
from core.ids import is_id
from games.models import Command, Daily, Game, Kind
from games.refusals import NoSuchGame


def find_game(game_id: str) -> Game:
    games = Game.objects.select_related("layout", "embargo", "player").filter(pk=game_id)
    if is_id(game_id) and (game := games.first()):
        return game
    raise NoSuchGame


def attempt_at(daily: Daily, visitor: Visitor) -> Game | None:
    attempts = Game.objects.played_by(visitor).filter(daily=daily, kind=Kind.DAILY)
    # Not `first`: to honour its ordering, PostgreSQL may walk through every game.
    return next(iter(attempts.select_related("layout", "result")), None)


def unfinished_games(visitor: Visitor, most: int = 4) -> list[Game]:
    games = Game.objects.played_by(visitor).filter(result=None).select_related("layout")
    # An attempt or a race matters even before its first move.
    begun = Exists(Command.objects.filter(game=OuterRef("pk"), type="move"))
    return list(games.filter(begun | Q(deadline__isnull=False)).order_by("-started_at")[:most])
