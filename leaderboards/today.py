"""What the home page and the daily's page say about a daily."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from accounts.visitors import Visitor
from core import prepared
from games.dealing import dailies
from games.models import Daily, Result
from games.play.selectors import attempt_query
from games.templatetags.game_figures import against_par, clock
from leaderboards.daily_streaks import marks_query, streaks_in, to_catch_up
from leaderboards.scopes import By

# Someone starting this near the close is warned.
_SHORT_OF_TIME = dt.timedelta(hours=2)


def daily_summary(daily: Daily, visitor: Visitor, **also: prepared.Later[Any]) -> dict[str, Any]:
    """With the answers to `also`, which share its trip to the database."""
    if player := visitor.user_id:
        also |= {"attempt": attempt_query(daily, player), "marks": marks_query(player)}
    answers, now = prepared.together(**also), timezone.now()
    attempt, marks = answers.get("attempt"), answers.get("marks", {})
    return {
        **answers,
        "daily": daily,
        "is_today": daily.date == dailies.today(),
        "attempt": attempt,
        "result": getattr(attempt, "result", None),
        "marks": marks,
        "mark": marks.get(daily.date),
        "streaks": streaks_in(marks),
        "to_catch_up": to_catch_up(marks, dailies.today()),
        "closes_soon": daily.closes_at - now < _SHORT_OF_TIME,
        "ms_to_next": (daily.starts_end_at - now) // dt.timedelta(milliseconds=1),
    }


def share_text(
    daily: Daily, result: Result, ranks: Mapping[By, tuple[int, int]], streak: int
) -> str:
    """It tells nothing of the cards. Each rank comes with its leaderboard's total."""
    moves = f"{result.moves} moves ({against_par(result.moves, daily.par or 0)})"
    helped = ", with hints" if result.assisted else ""
    boasts = [f"#{rank:,} of {total:,} by {by}" for by, (rank, total) in ranks.items()]
    if streak > 1 and not daily.is_closed:
        boasts.append(f"{streak}-day streak")
    lines = [f"FreeCell daily {daily.date}", f"{clock(result.elapsed_ms)} and {moves}{helped}"]
    return "\n".join(filter(None, [*lines, " · ".join(boasts)]))
