"""Changing ratings. Call these in a transaction that holds both players' rows.

A rating is a ledger: a void adds a step, and rewrites nobody's later games.
"""

from typing import NamedTuple

from django.utils import timezone

from games.models import Entrant
from leaderboards.models import Rating, RatingChange
from leaderboards.ratings import strength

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
