"""Every 250th row of a large leaderboard, so that a rank is counted only from the nearest.

Counting 100,000 rows for each view is too slow, and stored ranks would all change with each win.
Each process works them out twice a minute. So beyond the first 250 places, a rank or a total can
leave out what other players have done since.
"""

from collections.abc import Sequence
from typing import Any

from django.core.cache import caches
from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber

STEP = 250
LARGE = 5000  # a smaller leaderboard is counted whole, and so is always exact
FRESH_SECONDS = 30

Key = tuple[Any, ...]


def of(name: str, rows: QuerySet[Any], order: Sequence[str]) -> list[Key]:
    """Returns the key of every `STEP`th row, from the first. A small leaderboard has none."""
    cache = caches["local"]
    keys: list[Key] = cache.get(f"milestones:{name}", [])
    # One request makes new ones, while the others go on with the old.
    if cache.add(f"milestones-are-fresh:{name}", True, FRESH_SECONDS):
        keys = _find(rows, order) if rows[LARGE - 1 :].exists() else []
        cache.set(f"milestones:{name}", keys, 10 * FRESH_SECONDS)
    return keys


def _find(rows: QuerySet[Any], order: Sequence[str]) -> list[Key]:
    placed = rows.annotate(place=Window(RowNumber(), order_by=list(order)))
    return sorted(placed.alias(rest=(F("place") - 1) % STEP).filter(rest=0).values_list(*order))
