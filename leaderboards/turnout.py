"""How many people have tried a numbered deal, and how many of them have won it."""

from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Count, Q
from django.db.models.expressions import Combinable

from games.engine.history import Status
from games.models import Game, Layout, Unranked

# Counting reads each of a deal's games, so with this many it is done only now and then.
MANY_GAMES = 200
_KEPT_SECONDS = 600

_BY_GUEST = Q(player=None) & ~Q(guest_id="")
# Of someone who hides their casual games, only what a leaderboard shows anyway.
_BY_PLAYER = Q(player__is_active=True) & (
    Q(player__shows_casual_games=True) | Q(result__on_boards=True)
)
_TRIES = Game.objects.filter(
    _BY_GUEST | _BY_PLAYER, public=True, exercise=False, has_move=True, given_moves=0
).exclude(unranked_reason=Unranked.BOT)
_WON = Q(result__status=Status.WON, result__voided=False)


class Turnout(NamedTuple):
    tried: int
    won: int


def turnout_of(layout: Layout) -> Turnout:
    """Counts each player and guest once, however many games they have played on the layout."""
    if not layout.pk:
        return Turnout(0, 0)
    cache, key = caches["local"], f"turnout:{layout.pk}"
    turnout: Turnout | None = cache.get(key)
    if turnout is None:
        counts = _TRIES.filter(layout=layout).aggregate(
            games=Count("pk"), tried=_people(Q()), won=_people(_WON)
        )
        turnout = Turnout(counts["tried"], counts["won"])
        if counts["games"] >= MANY_GAMES:
            cache.set(key, turnout, _KEPT_SECONDS)
    return turnout


def _people(games: Q) -> Combinable:
    """Returns an aggregate of the different players and guests of these games."""
    players = Count("player", distinct=True, filter=games or None)
    return players + Count("guest_id", distinct=True, filter=games & _BY_GUEST)
