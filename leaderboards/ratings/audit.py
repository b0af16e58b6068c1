"""Checking that a rating follows from its steps."""

from math import isclose

from leaderboards.models import Rating, RatingChange
from leaderboards.ratings import strength
from leaderboards.ratings.strength import Strength

Cause = RatingChange.Cause


def fault_in(rating: Rating) -> str | None:
    """Returns how a rating differs from what its steps work out to, or None if it does not."""
    now, games = strength.FIRST, 0
    last_points: dict[int, int] = {}  # by entrant
    for change in rating.changes.order_by("pk"):
        if change.cause == Cause.RATED:
            rival = Strength(change.rival_value or 0, change.rival_doubt or 0)
            following = strength.after(now, rival, change.score or 0)
        else:
            following = now._replace(value=now.value - last_points.get(change.entrant_id, 0))
        points = last_points[change.entrant_id] = following.value - now.value
        if (change.points, change.value) != (points, following.value):
            return (
                f"A step is recorded as {change}, but works out as {points:+} to {following.value}."
            )
        now, games = following, games + (-1 if change.cause == Cause.VOIDED else 1)
    if (rating.value, rating.games) != (now.value, games) or not isclose(rating.doubt, now.doubt):
        return (
            f"It is recorded as {rating.value} ± {rating.doubt:.1f} after {rating.games} games, "
            f"but works out as {now.value} ± {now.doubt:.1f} after {games}."
        )
    return None
