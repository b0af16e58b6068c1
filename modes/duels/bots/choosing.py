"""Which bot a player meets."""

from math import log
from statistics import median

from accounts.visitors import Visitor
from games.engine.history import Status
from games.engine.variants import STANDARD
from games.models import Game
from modes.duels.bots.levels import LEVELS, Level
from modes.duels.mode import DUEL
from modes.duels.models import ATTEMPT_LASTS

_RECENT_GAMES = 9


def level_for(visitor: Visitor) -> Level:
    """Returns the level nearest to their recent times. On a quiet site a rating never moves."""
    games = Game.objects.played_by(visitor).filter(
        counts_on_profile=True, result__assisted=False, result__variant=str(STANDARD), has_move=True
    )
    recent = games.order_by("-started_at").values_list(
        "kind", "result__status", "result__elapsed_ms"
    )
    failure = ATTEMPT_LASTS.total_seconds()
    seconds = [
        elapsed_ms / 1000 if status == Status.WON else failure
        for kind, status, elapsed_ms in recent[:_RECENT_GAMES]
        if status == Status.WON or kind == DUEL.kind
    ]
    usual = max(median(seconds) if seconds else failure, 1)
    return min(LEVELS.values(), key=lambda level: abs(log(level.usual_seconds / usual)))
