"""The games that a player or a guest has won at shared tables."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from accounts.visitors import Visitor
from games.models import Game
from games.play.figures import WON
from modes.tables.models import Deal, Seat


class SharedWin(NamedTuple):
    game: Game
    others: list[str]


def wins_of(visitor: Visitor) -> QuerySet[Game]:
    """Returns the wins that stand, the latest first. Each comes once, though they had two seats."""
    theirs = Deal.finishers.through.objects.filter(seat__in=Seat.objects.held_by(visitor))
    games = Game.objects.filter(WON, pk__in=theirs.values("deal"))
    return games.select_related("layout", "result").order_by("-result__finished_at", "pk")


def count_on_profile(player: User, viewer_id: int | None) -> int:
    """Returns how many the viewer is told of. They are hidden with the player's casual games."""
    is_shown = player.shows_casual_games or player.pk == viewer_id
    return wins_of(Visitor(player.pk)).count() if is_shown else 0


def with_whom(visitor: Visitor, games: Iterable[Game]) -> list[SharedWin]:
    """Returns each of the visitor's wins with the names of the others who finished it."""
    wins = {game.pk: SharedWin(game, []) for game in games}
    finishers = Deal.finishers.through.objects.filter(deal__in=wins).select_related("seat__player")
    for finisher in finishers.order_by("seat__number"):
        if not finisher.seat.is_held_by(visitor):
            wins[finisher.deal_id].others.append(str(finisher.seat))
    return list(wins.values())
