"""The two moments at which a result offers notifications: a daily won, and a challenge sent."""

from typing import Any

from django.http import HttpRequest

from accounts.models import Topic
from accounts.notifications import choices
from games.models import Game
from modes.duels.mode import DUEL
from modes.duels.models import Kind, Role, Side


def offer_after(request: HttpRequest, game: Game) -> dict[str, Any] | None:
    """Returns the context for the question that follows a finished game, if one does."""
    if game.daily_id and game.result.is_won:
        return choices.offer(request, Topic.REMINDER)
    return choices.offer(request, Topic.CHALLENGES) if _began_a_challenge(game) else None


def _began_a_challenge(game: Game) -> bool:
    challengers = Side.objects.filter(role=Role.FIRST, duel__kind=Kind.CHALLENGE)
    return game.kind == DUEL.kind and challengers.filter(entrant__game=game).exists()
