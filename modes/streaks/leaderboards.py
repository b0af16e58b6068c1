"""The longest streaks in a variant: those that are running, and each player's best."""

import datetime as dt
from enum import StrEnum

from django.db.models import F, QuerySet
from django.utils import timezone

from core import prepared
from games.engine.variants import Variant
from leaderboards.ranking import Ranking, Row
from leaderboards.scopes import RankedScore, ranked_score
from modes.streaks.models import Streak

IDLE_AFTER = dt.timedelta(days=14)


class Length(StrEnum):
    CURRENT = "current"
    BEST = "best"


def streak_leaderboard(variant: Variant, by: Length) -> Ranking[RankedScore]:
    """Of equal streaks, the one that got there first leads."""
    score, name = f"{by}_score", f"streaks:{variant}"
    rows = Streak.objects.filter(variant=str(variant), **{f"{score}__lt": 0})
    if by is Length.CURRENT:
        # To the minute, since a leaderboard's queries are prepared once for each name.
        since = timezone.now().replace(second=0, microsecond=0) - IDLE_AFTER
        rows = rows.filter(last_ended_at__gte=since).annotate(game_id=F("last_game"))
        name, reached_at = f"{name}:{since:%Y%m%d%H%M}", "last_ended_at"
    else:
        rows, reached_at = rows.annotate(game_id=F("best_game")), "best_reached_at"

    def entry(rank: int, row: Row) -> RankedScore:
        return ranked_score(rank, row, -row[score])

    return Ranking(name, by, rows, (score, reached_at, "player_id"), entry)


def latest_streak(player_id: int) -> prepared.Later[Streak | None]:
    """Theirs in the variant where a game of it last ended."""

    def theirs(player: int) -> QuerySet[Streak]:
        streaks = Streak.objects.filter(player=player, last_ended_at__isnull=False)
        return streaks.order_by("-last_ended_at").only("variant", "current", "best")[:1]

    return prepared.later("latest streak", theirs, player_id, then=prepared.first)
