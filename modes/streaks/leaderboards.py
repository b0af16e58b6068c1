"""The longest streaks in a variant: those that are running, and each player's best."""

import datetime as dt
from collections.abc import Mapping
from enum import StrEnum
from functools import partial
from typing import Any

from django.db.models import F
from django.utils import timezone

from games.engine.variants import Variant
from leaderboards.ranking import Ranking
from leaderboards.scopes import RankedScore, negated_entry
from modes.streaks.models import Streak

IDLE_AFTER = dt.timedelta(days=14)
_PLAYED = Streak.objects.filter(last_ended_at__isnull=False)
_LATEST_FIRST = _PLAYED.order_by("-last_ended_at").values("variant", "current", "best")


class Length(StrEnum):
    CURRENT = "current"
    BEST = "best"


def streak_leaderboard(variant: Variant, by: Length) -> Ranking[RankedScore]:
    """Returns a variant's leaderboard. Of equal streaks, the one that got there first leads."""
    score = f"{by}_score"
    rows = Streak.objects.filter(variant=str(variant), **{f"{score}__lt": 0})
    if by is Length.CURRENT:
        since = timezone.now() - IDLE_AFTER
        rows = rows.filter(last_ended_at__gte=since).annotate(game_id=F("last_game"))
        reached_at = "last_ended_at"
    else:
        rows, reached_at = rows.annotate(game_id=F("best_game")), "best_reached_at"
    entry = partial(negated_entry, field=score)
    return Ranking(f"streaks:{variant}", by, rows, (score, reached_at, "player_id"), entry)


def latest_streak(player_id: int) -> Mapping[str, Any] | None:
    """Returns the figures of the streak in which the player last ended a game."""
    return _LATEST_FIRST.filter(player=player_id).first()
