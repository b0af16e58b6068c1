"""The leaderboard of ratings, and the graph of one."""

import datetime as dt

from django.db.models import F
from django.utils import timezone

from core.charts import LineChart, Series
from leaderboards.models import Rating, RatingChange
from leaderboards.ranking import Ranking, Row
from leaderboards.ratings.strength import PROVISIONAL_GAMES
from leaderboards.scopes import RankedScore, ranked_score

IDLE_AFTER = dt.timedelta(days=30)
STEPS_ON_GRAPH = 100


def rating_leaderboard() -> Ranking[RankedScore]:
    # To the minute, since a leaderboard's queries are prepared once for each name.
    since = timezone.now().replace(second=0, microsecond=0) - IDLE_AFTER
    rows = Rating.objects.filter(games__gte=PROVISIONAL_GAMES, last_rated_at__gte=since)

    def entry(rank: int, row: Row) -> RankedScore:
        return ranked_score(rank, row, -row["score"])

    order = ("score", "last_rated_at", "player_id")
    name = f"ratings:{since:%Y%m%d%H%M}"
    return Ranking(name, "rating", rows.annotate(game_id=F("last_game")), order, entry)


def rating_graph(player_id: int) -> LineChart | None:
    changes = RatingChange.objects.filter(rating=player_id).order_by("-pk")
    if not (steps := list(changes.values_list("value", "points")[:STEPS_ON_GRAPH])[::-1]):
        return None
    values = [steps[0][0] - steps[0][1], *(value for value, _ in steps)]
    summary = f"The rating, duel by duel: from {values[0]} to {values[-1]}."
    return LineChart(summary, [Series("Rating", list(enumerate(values)))], x_end=len(steps))
