"""What the home page and the daily's page say about a daily."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from accounts.visitors import Visitor
from games.dealing import dailies
from games.models import Daily, Game, Result
from games.templatetags.game_figures import against_par, clock
from leaderboards.daily_streaks import marks_of, streaks_in, to_catch_up
from leaderboards.ranking import PLAYER_COLUMNS, Row, Viewer
from leaderboards.scopes import By

# Someone starting this near the close is warned.
_SHORT_OF_TIME = dt.timedelta(hours=2)
_ROW_FIELDS = "elapsed_ms", "moves", "finished_at", "game_id"
_RESULT_FIELDS = *_ROW_FIELDS, "status", "assisted", "voided", "unranked_reason"
_ATTEMPTS = (
    Game.objects.daily_attempts()
    .select_related("result")
    .only("is_unseen", "last_played_at", *(f"result__{name}" for name in _RESULT_FIELDS))
    .annotate(**PLAYER_COLUMNS)
)


def daily_summary(daily: Daily, visitor: Visitor) -> dict[str, Any]:
    """Returns the context for a daily: the visitor's attempt and streak, and when it closes."""
    attempt, marks, now = None, {}, timezone.now()
    if visitor.user_id:
        # Not `first()`, which sorts: to honour an ordering, PostgreSQL may walk through every game.
        attempt = next(iter(_ATTEMPTS.filter(player=visitor.user_id, daily=daily.date)), None)
        marks = marks_of(visitor.user_id)
    return {
        "daily": daily,
        "is_today": daily.date == dailies.today(),
        "attempt": attempt,
        "result": getattr(attempt, "result", None),
        "viewer": Viewer(visitor.user_id, _row_of(attempt, visitor)),
        "marks": marks,
        "mark": marks.get(daily.date),
        "streaks": streaks_in(marks),
        "to_catch_up": to_catch_up(marks, dailies.today()),
        "closes_soon": daily.closes_at - now < _SHORT_OF_TIME,
        "ms_to_next": (daily.starts_end_at - now) // dt.timedelta(milliseconds=1),
    }


def _row_of(attempt: Game | None, visitor: Visitor) -> Row | None:
    """Returns the row that an attempt has on its daily's leaderboards, which saves a query."""
    result = getattr(attempt, "result", None)
    if not result or not result.is_ranked_win or result.voided:
        return None
    row = {name: getattr(result, name) for name in _ROW_FIELDS}
    player = {name: getattr(attempt, name) for name in PLAYER_COLUMNS}
    return {**row, **player, "player_id": visitor.user_id}


def share_text(
    daily: Daily, result: Result, ranks: Mapping[By, tuple[int, int]], streak: int
) -> str:
    """Returns a win in words that give no card away. `ranks` has each rank with its total."""
    moves = f"{result.moves} moves ({against_par(result.moves, daily.par or 0)})"
    helped = ", with hints" if result.assisted else ""
    boasts = [f"#{rank:,} of {total:,} by {by}" for by, (rank, total) in ranks.items()]
    if streak > 1 and not daily.is_closed:
        boasts.append(f"{streak}-day streak")
    lines = [f"FreeCell daily {daily.date}", f"{clock(result.elapsed_ms)} and {moves}{helped}"]
    return "\n".join(filter(None, [*lines, " · ".join(boasts)]))
