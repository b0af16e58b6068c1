"""How a win was reached, as its log tells: the way taken, what else was tried, and the thought."""

from collections import Counter
from statistics import median_low
from typing import NamedTuple

from games.engine.history import Step
from games.engine.piles import COLUMN_NAMES, HOME
from games.play.loaded import Play

_FEWEST_TO_COMPARE = 3  # moves of each sort, for their medians to mean anything


class Thought(NamedTuple):
    """The median time on the clock before a hard move, and before any other that is not home."""

    hard_moves: int
    hard_ms: int
    easy_ms: int


class Route(NamedTuple):
    steps: list[Step]  # the winning line, without the moves that only came back to a position
    moves: int  # in those steps
    circling: int  # the moves that were left out
    strayed: int  # the other positions that were reached, whether by those moves or undone ones
    thought: Thought | None


def route_of(play: Play) -> Route:
    """Returns the route of a game that is won."""
    # By position, so that thought still counts if its move was undone and made again.
    spent_ms: Counter[object] = Counter()
    for before, _, after in play.transitions():
        waited_ms = after.clock.read(after.at_ms) - before.clock.read(before.at_ms)
        spent_ms[before.position.shape()] += waited_ms
    steps = _without_circles(list(play.history.done)[::-1])
    moves, strayed = sum(len(step.played) for step in steps), len(spent_ms) - len(steps)
    return Route(steps, moves, play.history.moves - moves, strayed, _thought(steps, spent_ms))


def _without_circles(steps: list[Step]) -> list[Step]:
    """Returns the steps that are left if each position is left as it was for the last time."""
    shapes = [step.before.shape() for step in steps]
    last_visit = {shape: index for index, shape in enumerate(shapes)}
    kept, index = [], 0
    while index < len(steps):
        index = last_visit[shapes[index]]
        kept.append(steps[index])
        index += 1
    return kept


def _thought(steps: list[Step], spent_ms: Counter[object]) -> Thought | None:
    """Compares the waits before hard moves and easy ones, unless there are too few.

    A hard move starts on another column, and takes up a free cell or an empty column: it is where
    a plan begins. Medians are used, so that one long wait, as for a solver, does not count.
    """
    hard, easy, last_source = list[int](), list[int](), None
    for position, (move, *_), _ in steps:
        if move.target != HOME:
            takes_room = move.source in COLUMN_NAMES and not position.pile(move.target)
            waits = hard if takes_room and move.source != last_source else easy
            waits.append(spent_ms[position.shape()])
            last_source = move.source
    if min(len(hard), len(easy)) < _FEWEST_TO_COMPARE:
        return None
    return Thought(len(hard), median_low(hard), median_low(easy))
