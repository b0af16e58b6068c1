"""Verdicts and winning lines for a position. Importing this loads Numba."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.autoplay import autoplay
from games.engine.position import Position
from games.solver import weights
from games.solver.answers import Difficulty, Solution, Verdict
from games.solver.encoding import encode, encode_deals, replay
from games.solver.kernels.tree import ROOT
from games.solver.searches import Beam, BestFirst, Outcome

# A search that has not won quickly is usually stuck under an early mistake, which one with other
# weights is unlikely to repeat.
QUICK_TRIES = (
    BestFirst(weights.FIRST, boards=150),
    BestFirst(weights.SECOND, boards=300),
    BestFirst(weights.THIRD, boards=500),
    BestFirst(weights.FOURTH, boards=1_000),
)
# A beam is slower, but spreads its effort, and so escapes dead ends too large to exhaust.
LONG_TRIES = (
    Beam(weights.FOURTH, width=25),
    Beam(weights.SECOND, width=40),
    Beam(weights.THIRD, width=60),
    Beam(weights.SHORT, width=100),
    Beam(weights.FOURTH, width=250),
    Beam(weights.SHORT, width=600),
    BestFirst(weights.THOROUGH, boards=120_000),
    Beam(weights.SHORT, width=2_000),
)
MAX_BOARDS = 1_200_000  # about 250 MB
LAST_TRY = BestFirst(weights.THOROUGH, MAX_BOARDS)

DEALS_PER_BATCH = 1_000

# Each is tried in turn until one wins.
HINT_BEAMS = (Beam(weights.SHORT, width=700), Beam(weights.SHORT, width=2_500))
PAR_BEAMS = (Beam(weights.SHORT, width=3_000),)

RATING_CELLS = {Difficulty.EASY: 1, Difficulty.MEDIUM: 2}
RATING_TRIES = (*QUICK_TRIES, Beam(weights.SHORT, width=100), Beam(weights.SHORT, width=600))


def decide(position: Position, max_boards: int = MAX_BOARDS) -> Verdict:
    """The verdict alone. Writing out a line takes longer than finding one."""
    return _first_win(_root(position), max_boards).verdict


def decide_deals(numbers: Sequence[int]) -> Iterator[Verdict]:
    """What `decide` says of each numbered deal, with next to no time spent in Python."""
    for start in range(0, len(numbers), DEALS_PER_BATCH):
        yield from _decide_batch(numbers[start : start + DEALS_PER_BATCH])


def solve(position: Position, max_boards: int = MAX_BOARDS) -> Solution:
    """The first win found, however roundabout."""
    return _solution(position, _first_win(_root(position), max_boards))


def solve_briskly(position: Position) -> Solution:
    """A win that looks purposeful, found while a player waits."""
    return _shortened(position, HINT_BEAMS)


def solve_shortest(position: Position) -> Solution:
    """The shortest win that a wide search finds, which is not always the shortest there is."""
    return _shortened(position, PAR_BEAMS)


def difficulty_of(position: Position) -> Difficulty | None:
    """How few free cells the solver needs to win, or None if it finds no win with all four."""
    _, position = autoplay(position)
    in_use = sum(card is not None for card in position.cells)
    for difficulty, cells in RATING_CELLS.items():
        if in_use <= cells:
            outcome = _settle(encode(position, cells), RATING_TRIES)
            if outcome.verdict is Verdict.WINNABLE:
                return difficulty
    return Difficulty.HARD if decide(position) is Verdict.WINNABLE else None


rate = difficulty_of  # its name in the first release


def _root(position: Position) -> NDArray[Any]:
    return encode(autoplay(position)[1])


def _first_win(root: NDArray[Any], max_boards: int) -> Outcome:
    tries = [search for search in (*QUICK_TRIES, *LONG_TRIES) if search.boards < max_boards]
    return _settle(root, [*tries, replace(LAST_TRY, boards=max_boards)])


def _decide_batch(numbers: Sequence[int]) -> list[Verdict]:
    roots, pending = encode_deals(numbers), np.arange(len(numbers))
    for search in QUICK_TRIES:
        pending = pending[search.run_each(roots[pending]) < ROOT]
    verdicts = [Verdict.WINNABLE] * len(numbers)
    for index in pending:
        verdicts[index] = _settle(roots[index, ...], (*LONG_TRIES, LAST_TRY)).verdict
    return verdicts


def _settle(root: NDArray[Any], searches: Sequence[Beam | BestFirst]) -> Outcome:
    """The outcome of the first search that reaches a verdict, or else of the last."""
    for search in searches[:-1]:
        outcome = search.run(root)
        if outcome.verdict is not Verdict.UNKNOWN:
            return outcome
        del outcome  # so that two large trees are never held at once
    return searches[-1].run(root)


def _shortened(position: Position, beams: Iterable[Beam]) -> Solution:
    first = solve(position)
    if first.verdict is Verdict.LOST:
        return first
    for beam in beams:
        short = _solution(position, beam.run(_root(position)))
        if short.line is not None:
            return first if first.line and len(first.line) < len(short.line) else short
    return first


def _solution(position: Position, outcome: Outcome) -> Solution:
    if outcome.verdict is Verdict.WINNABLE:
        return Solution(Verdict.WINNABLE, replay(position, outcome.path()))
    return Solution(outcome.verdict, None)
