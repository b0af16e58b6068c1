"""Keeping a streak true to its results, in the transaction that changes one."""

from typing import Any

from django.utils import timezone

from games.models import Embargo, Result
from games.play.endings import Change, Ending
from modes.streaks.mode import STREAK
from modes.streaks.models import Streak, StreakGame


def follow_ending(ending: Ending, **kwargs: Any) -> None:
    """Updates the streak of a game that has ended, or been voided or restored."""
    if ending.game.kind != STREAK.kind:
        return
    # Staff may void one game just as the player ends, or is dealt, another.
    streaks = Streak.objects.select_for_update(of=["self"])
    streak = streaks.filter(games__game=ending.game).first()
    if not streak:
        return  # deleted just now, with its player's account
    if ending.change is Change.ENDED:
        Embargo.objects.filter(pk=ending.game.embargo_id or 0).update(lifts_at=timezone.now())
        _count(streak, ending.result)
    else:
        _recount(streak)
    streak.save()


def standing_of(streak: Streak) -> dict[str, int]:
    """Returns what the next game notes of the streak that it continues."""
    return {"run": streak.runs_ended, "wins_before": streak.current, "best_before": streak.best}


def _count(streak: Streak, result: Result) -> None:
    """Adds a result to a streak. A voided win breaks it; a voided loss counts neither way."""
    if result.voided and not result.is_won:
        return
    streak.last_game_id, streak.last_ended_at = result.game_id, result.finished_at
    if result.voided or not result.is_won:
        streak.current, streak.runs_ended = 0, streak.runs_ended + 1
        return
    streak.current += 1
    if streak.current > streak.best:
        streak.best = streak.current
        streak.best_game_id, streak.best_reached_at = result.game_id, result.finished_at


def _recount(streak: Streak) -> None:
    """Counts a streak again from all its games. Only a void or a restore needs that."""
    streak.current = streak.best = streak.runs_ended = 0
    streak.last_game = streak.last_ended_at = streak.best_game = streak.best_reached_at = None
    changed = []
    for dealt in streak.games.select_related("game__result"):
        standing = standing_of(streak)
        if any(getattr(dealt, name) != value for name, value in standing.items()):
            changed.append(StreakGame(game_id=dealt.game_id, **standing))
        if hasattr(dealt.game, "result"):
            _count(streak, dealt.game.result)
    StreakGame.objects.bulk_update(changed, list(standing_of(streak)), batch_size=200)
