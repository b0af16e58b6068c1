"""The chart of how some games on one deal went."""

from collections.abc import Sequence
from itertools import pairwise

from accounts.visitors import Visitor
from core.charts import SECONDS, Axis, LineChart, Series
from games.engine.cards import DECK, KING
from games.engine.history import Status
from games.models import Game
from games.play import log, long_logs
from games.play.progress import Progress, progress_along

_SUITS = Axis(steps=[KING], top=len(DECK))


def cards_home_chart(games: Sequence[tuple[str, Game]], visitor: Visitor) -> LineChart | None:
    """A line for each name. Whoever calls it has checked that the visitor may know these games."""
    long_logs.before_reading(visitor, *(game for _, game in games))
    logs = log.read_each(game for _, game in games)
    series = [
        Series(name, _in_steps(progress_along(game.layout.position, logs[game.pk])))
        for name, game in games
    ]
    if not series:
        return None
    end = max(points[-1][0] for _, points in series)
    return LineChart("Each player's cards home against time.", series, end, SECONDS, _SUITS)


def _in_steps(progress: list[Progress]) -> list[tuple[float, float]]:
    """Level until a command changes the count."""
    points: list[tuple[float, float]] = [(0, 0)]
    for before, after in pairwise(progress):
        if after.cards_home != before.cards_home or after.status != Status.PLAYING:
            points += [(after.elapsed_ms / 1000, it.cards_home) for it in (before, after)]
    return points
