"""Verdicts and winning lines for a position. Importing this loads Numba."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.autoplay import autoplay
from games.engine.position import Position
from games.engine.variants import STANDARD, Variant
from games.solver.answers import Difficulty, Solution, Verdict
from games.solver.budgets import (
    ALTERNATIVE_BOARDS,
    GLANCE_BEAMS,
    HINT_BEAMS,
    LAST_TRY,
    LONG_TRIES,
    MAX_BOARDS,
    PAR_BEAMS,
    QUICK_TRIES,
    THOROUGH_BEAMS,
    grades_of,
)
from games.solver.encoding import encode, encode_deals, replay
from games.solver.kernels.tree import ROOT
from games.solver.searches import Beam, BestFirst, SearchResult

DEALS_PER_BATCH = 1_000


def decide(position: Position, max_boards: int = MAX_BOARDS) -> Verdict:
    """Returns the verdict alone, since writing out a line takes longer than finding one."""
    return _first_win(_root(position), max_boards).verdict


def decide_deals(numbers: Sequence[int], variant: Variant = STANDARD) -> Iterator[Verdict]:
    """Yields what `decide` says of each numbered deal, with next to no time spent in Python."""
    for start in range(0, len(numbers), DEALS_PER_BATCH):
        roots = encode_deals(numbers[start : start + DEALS_PER_BATCH], variant)
        pending = np.arange(len(roots))
        for search in QUICK_TRIES:  # each over all the deals that are still open
            pending = pending[search.run_each(roots[pending]) < ROOT]
        verdicts = [Verdict.WINNABLE] * len(roots)
        for index in pending:
            verdicts[index] = _settle(roots[index, ...], (*LONG_TRIES, LAST_TRY)).verdict
        yield from verdicts


def solve(position: Position, max_boards: int = MAX_BOARDS) -> Solution:
    """Returns the first win found, however roundabout."""
    return _solution(position, _first_win(_root(position), max_boards))


def solve_at_a_glance(position: Position) -> Solution:
    """Returns a fairly short win from small searches alone, which leave a hard position unknown."""
    return _shortened(position, GLANCE_BEAMS, partial(solve, max_boards=ALTERNATIVE_BOARDS))


def solve_briskly(position: Position) -> Solution:
    """Returns a win that looks purposeful, quickly enough for a player who is waiting."""
    return _shortened(position, HINT_BEAMS)


def solve_shortest(position: Position) -> Solution:
    """Returns the shortest win that a wide search finds, which a shorter one may still beat."""
    return _shortened(position, PAR_BEAMS)


def solve_thoroughly(position: Position) -> Solution:
    """Returns a win no longer than `solve_shortest`'s, from a search of a few seconds."""
    return _shortened(position, THOROUGH_BEAMS, solve_shortest)


def difficulty_of(position: Position, max_boards: int = MAX_BOARDS) -> Difficulty | None:
    """Returns how easily the solver wins, or None if it finds no win."""
    _, position = autoplay(position)
    in_use = len(position.cells) - position.empty_cells
    for difficulty, (cells, searches) in grades_of(position.variant).items():
        if (
            in_use <= cells
            and _settle(encode(position, cells), searches).verdict is Verdict.WINNABLE
        ):
            return difficulty
    return Difficulty.HARD if decide(position, max_boards) is Verdict.WINNABLE else None


def _root(position: Position) -> NDArray[Any]:
    """Returns the board that a search starts from: the position after its safe moves."""
    return encode(autoplay(position)[1])


def _first_win(root: NDArray[Any], max_boards: int) -> SearchResult:
    """Tries ever larger searches, up to `max_boards`, until one reaches a verdict."""
    tries = [search for search in (*QUICK_TRIES, *LONG_TRIES) if search.boards < max_boards]
    return _settle(root, [*tries, replace(LAST_TRY, boards=max_boards)])


def _settle(root: NDArray[Any], searches: Sequence[Beam | BestFirst]) -> SearchResult:
    """Returns the result of the first search that reaches a verdict, or else of the last."""
    for search in searches[:-1]:
        result = search.run(root)
        if result.verdict is not Verdict.UNKNOWN:
            return result
        del result  # so that two large trees are never held at once
    return searches[-1].run(root)


def _shortened(
    position: Position, beams: Iterable[Beam], search: Callable[[Position], Solution] = solve
) -> Solution:
    """Returns the shorter of `search`'s win and that of the first beam to find one."""
    first = search(position)
    if first.verdict is Verdict.LOST:
        return first
    for beam in beams:
        short = _solution(position, beam.run(_root(position)))
        if short.line is not None:
            return first if first.line and len(first.line) < len(short.line) else short
    return first


def _solution(position: Position, result: SearchResult) -> Solution:
    if result.verdict is Verdict.WINNABLE:
        return Solution(Verdict.WINNABLE, replay(position, result.path()))
    return Solution(result.verdict, None)
