"""Games whose time cannot be known, since the clock is now behind their last command."""

from typing import Any

from django.utils import timezone

from core import clock
from games.models import Game, Unranked
from games.play.loaded import Play


def look_for(play: Play) -> None:
    """Mends a game whose last command is ahead of the clock, and unranks it if it was running.

    Its time runs on from that command. `Game.ms_since_start` makes up for a step of the clock on
    the machine that started a game. This is for the rest: a machine that restarts with its clock
    behind, or one of several whose clocks disagree.
    """
    game, history = play.game, play.history
    behind_ms = history.at_ms - game.ms_since_start()
    may_be_counting_down = game.contest and game.is_unseen and not history.seq
    if history.is_over or may_be_counting_down or behind_ms <= clock.TOLERANCE_MS:
        return
    changes: dict[str, Any] = game.mark_clock(history.at_ms - game.ms_at(timezone.now()))
    if game.ranked and history.clock.is_running:
        changes |= {"ranked": False, "unranked_reason": Unranked.CLOCK.value}
    Game.objects.filter(pk=game.pk, result=None).update(**changes)
    vars(game).update(changes)
