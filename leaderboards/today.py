"""What the home page and the daily's page both say about a daily."""

import datetime as dt
from typing import Any

from django.utils import timezone

from accounts.visitors import Visitor
from games.models import Daily
from games.selectors import attempt_at

# Someone starting this near the close is warned.
_SHORT_OF_TIME = dt.timedelta(hours=2)


def daily_summary(daily: Daily, visitor: Visitor) -> dict[str, Any]:
    attempt = attempt_at(daily, visitor)
    return {
        "daily": daily,
        "attempt": attempt,
        "result": getattr(attempt, "result", None),
        "closes_soon": daily.closes_at - timezone.now() < _SHORT_OF_TIME,
    }
