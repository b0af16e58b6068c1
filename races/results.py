"""How a race went."""

from itertools import accumulate

from core.charts import SECONDS, LineChart, Series
from games.engine.history import apply, begin
from games.play.loaded import Play
from races.models import Race


def progress_chart(race: Race) -> LineChart | None:
    series = [
        Series(str(seat), _cards_home(Play.load(seat.game)))
        for seat in race.seats.all()
        if seat.game
    ]
    if not series:
        return None
    end = max(points[-1][0] for _, points in series)
    return LineChart("Each player's cards home against time.", series, end, x_axis=SECONDS)


def _cards_home(play: Play) -> list[tuple[float, float]]:
    """In steps: level until a command changes the count."""
    points: list[tuple[float, float]] = [(0, 0)]
    for history in accumulate(play.entries, apply, initial=begin(play.history.start)):
        seconds, home = history.clock.read(history.at_ms) / 1000, history.position.cards_home
        if home != points[-1][1] or history.is_over:
            points += [(seconds, points[-1][1]), (seconds, home)]
    return points
