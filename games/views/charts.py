"""The chart of how some games on one deal went."""

from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from accounts.visitors import Visitor
from core.charts import COUNTS, SECONDS, Axis, LineChart, Series
from games import limits
from games.engine.cards import DECK, KING
from games.engine.history import Status
from games.models import Game
from games.play import log
from games.wire.states import Progress, progress_along

_CARDS_AXIS = Axis(steps=[KING], top=len(DECK))


def cards_home_chart(games: Sequence[tuple[str, Game]], visitor: Visitor) -> LineChart | None:
    """Returns a chart of cards home against time, with a line for each named game.

    Games with no clock are drawn against moves. The caller must have checked that the visitor may
    know these games.
    """
    limits.spend_on_logs(visitor, *(game for _, game in games))
    logs = log.read_each(game for _, game in games)
    by_moves = any(game.is_relaxed for _, game in games)
    points_of = _along_final_line if by_moves else _in_steps
    series = [
        Series(name, points_of(progress_along(game.layout.position, logs[game.pk])))
        for name, game in games
    ]
    if not series:
        return None
    end = max(points[-1][0] for _, points in series)
    if by_moves:
        # Translators: What a chart shows: the cards on the foundations, plotted against moves.
        return LineChart(
            _("Each player's cards home against moves."), series, end, COUNTS, _CARDS_AXIS
        )
    return LineChart(_("Each player's cards home against time."), series, end, SECONDS, _CARDS_AXIS)


def _along_final_line(progress: list[Progress]) -> list[tuple[float, float]]:
    """Returns the cards home after each count of moves, without the moves that were undone."""
    points: list[tuple[float, float]] = []
    for step in progress:
        while points and points[-1][0] >= step.moves:
            points.pop()
        points.append((step.moves, step.cards_home))
    return points


def _in_steps(progress: list[Progress]) -> list[tuple[float, float]]:
    """Returns the points of a line that stays level until a command changes the cards home."""
    points: list[tuple[float, float]] = [(0, 0)]
    for before, after in pairwise(progress):
        if after.cards_home != before.cards_home or after.status != Status.PLAYING:
            seconds = after.elapsed_ms / 1000
            points += [(seconds, before.cards_home), (seconds, after.cards_home)]
    return points
