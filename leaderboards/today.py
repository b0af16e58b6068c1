"""What the home page and the daily's page say about a daily."""

import datetime as dt
from typing import Any

from django.utils import timezone

from accounts.visitors import Visitor
from games.dealing import dailies
from games.models import Daily, Game
from leaderboards.daily_streaks import daily_wins, marks_in, streaks_in, to_catch_up
from leaderboards.ranking import PLAYER_COLUMNS, Row, Viewer

# Someone starting this near the close is warned.
_SHORT_OF_TIME = dt.timedelta(hours=2)
_ROW_FIELDS = "elapsed_ms", "moves", "finished_at", "game_id"
_RESULT_FIELDS = *_ROW_FIELDS, "status", "assisted", "voided", "unranked_reason"
_PLAY_FIELDS = "is_unseen", "last_played_at", "log_length", "given_moves"
_GAME_FIELDS = *_PLAY_FIELDS, "player", "guest_id", "unranked_reason"
_ATTEMPTS = (
    Game.objects.daily_attempts()
    .select_related("result")
    .only(*_GAME_FIELDS, *(f"result__{name}" for name in _RESULT_FIELDS))
    .annotate(**PLAYER_COLUMNS)
)


def daily_summary(daily: Daily, visitor: Visitor) -> dict[str, Any]:
    """Returns the context for a daily: the visitor's attempt and streak, and when it closes."""
    attempt, wins, now = None, [], timezone.now()
    if visitor.user_id:
        # Not `first()`, which sorts: to honour an ordering, PostgreSQL may walk through every game.
        attempt = next(iter(_ATTEMPTS.filter(player=visitor.user_id, daily=daily.date)), None)
        wins = daily_wins(visitor.user_id)
    if attempt:
        attempt.layout = daily.layout  # which saves a query
    marks = marks_in(wins)
    return {
        "daily": daily,
        "is_today": daily.date == dailies.today(),
        "attempt": attempt,
        "result": getattr(attempt, "result", None),
        "viewer": Viewer(visitor.user_id, _row_of(attempt, visitor)),
        "wins": wins,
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
