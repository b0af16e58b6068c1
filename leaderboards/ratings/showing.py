"""The leaderboard of ratings, and the graph of one."""

import datetime as dt
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.charts import LineChart, Series
from leaderboards.models import Rating, RatingChange
from leaderboards.ranking import Ranking
from leaderboards.ratings.strength import PROVISIONAL_GAMES
from leaderboards.scopes import RankedScore, negated_entry

IDLE_AFTER = dt.timedelta(days=30)
STEPS_ON_GRAPH = 100


def rating_leaderboard() -> Ranking[RankedScore]:
    """Returns the leaderboard of players who are neither provisional nor idle."""
    since = timezone.now() - IDLE_AFTER
    rows = Rating.objects.filter(games__gte=PROVISIONAL_GAMES, last_rated_at__gte=since)
    order = ("score", "last_rated_at", "player_id")
    rows = rows.annotate(game_id=F("last_game"))
    return Ranking("ratings", "rating", rows, order, negated_entry)


def rating_graph(player_id: int) -> LineChart | None:
    """Returns a chart of the latest steps of a rating, if it has any."""
    changes = RatingChange.objects.filter(rating=player_id).order_by("-pk")
    latest = changes.values_list("value", "points")
    return graph_of(latest, _("The rating, duel by duel: from {first} to {last}."))


def graph_of(latest: QuerySet[Any], sentence: str) -> LineChart | None:
    """Charts a rating from pairs of a value and the change that led to it, the newest first."""
    steps = list(latest[:STEPS_ON_GRAPH])[::-1]
    if not steps:
        return None
    values = [steps[0][0] - steps[0][1], *(value for value, _points in steps)]
    summary = sentence.format(first=values[0], last=values[-1])
    return LineChart(summary, [Series(_("Rating"), list(enumerate(values)))], x_end=len(steps))
