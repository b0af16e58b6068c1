"""The chart of how a race went."""

from accounts.visitors import Visitor
from core.charts import SECONDS, LineChart, Series
from games.engine.commands import Entry
from games.engine.history import begin, transitions
from games.models import Game
from games.play import log, long_logs
from races.models import Race


def progress_chart(race: Race, visitor: Visitor) -> LineChart | None:
    games = [(str(seat), seat.game) for seat in race.seats.all() if seat.game]
    long_logs.before_reading(visitor, *(game for _, game in games))
    logs = log.read_each(game for _, game in games)
    series = [Series(name, _cards_home(game, logs[game.pk])) for name, game in games]
    if not series:
        return None
    end = max(points[-1][0] for _, points in series)
    return LineChart("Each player's cards home against time.", series, end, x_axis=SECONDS)


def _cards_home(game: Game, entries: list[Entry]) -> list[tuple[float, float]]:
    """In steps: level until a command changes the count."""
    points: list[tuple[float, float]] = [(0, 0)]
    for _, _, history in transitions(begin(game.layout.position), entries):
        seconds, home = history.clock.read(history.at_ms) / 1000, history.position.cards_home
        if home != points[-1][1] or history.is_over:
            points += [(seconds, points[-1][1]), (seconds, home)]
    return points
