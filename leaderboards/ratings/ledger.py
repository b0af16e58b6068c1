"""Changing ratings, in a transaction that holds both players' rows, and auditing them.

A rating is a ledger: a void adds a step, and rewrites nobody's later games.
"""

from math import isclose
from typing import NamedTuple

from django.utils import timezone

from games.models import Entrant
from leaderboards.models import Rating, RatingChange
from leaderboards.ratings import strength
from leaderboards.ratings.strength import Strength

Cause = RatingChange.Cause


class Rated(NamedTuple):
    player_id: int
    entrant: Entrant
    score: float


def rate(one: Rated, other: Rated) -> list[int]:
    """Rates a duel, and returns the points that each gained. The database refuses a second time."""
    ratings = [Rating.objects.get_or_create(player_id=side.player_id)[0] for side in (one, other)]
    rivals = [rating.strength for rating in reversed(ratings)]
    changes, at = [], timezone.now()
    for (_, entrant, score), rating, rival in zip((one, other), ratings, rivals, strict=True):
        value, rating.doubt = strength.after(rating.strength, rival, score)
        points, rating.value, rating.games = value - rating.value, value, rating.games + 1
        rating.last_rated_at, rating.last_game_id = at, entrant.game_id
        rating.save()
        change = RatingChange(rating=rating, entrant=entrant, cause=Cause.RATED, at=at)
        change.points, change.value, change.score = points, value, score
        change.rival_value, change.rival_doubt = rival
        changes.append(change)
    RatingChange.objects.bulk_create(changes)
    return [change.points for change in changes]


def set_standing(entrant: Entrant, *, stands: bool) -> int | None:
    """Takes back an attempt's points, or gives them again. Returns those that now stand."""
    last = entrant.rating_changes.select_related("rating").order_by("pk").last()
    if not last:  # its player's account has gone
        return None
    if (last.cause != Cause.VOIDED) == stands:
        return last.points if stands else None
    rating = last.rating
    rating.value -= last.points
    rating.games += 1 if stands else -1
    rating.save(update_fields=["value", "games"])
    rating.changes.create(
        entrant=entrant,
        cause=Cause.RESTORED if stands else Cause.VOIDED,
        at=timezone.now(),
        points=-last.points,
        value=rating.value,
    )
    return -last.points if stands else None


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
