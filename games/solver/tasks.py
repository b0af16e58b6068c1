"""What a worker can be asked to do. `pool` calls these by name."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

from games.engine.deals import FIRST_DEAL, numbered_deal
from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.rules import play, play_line, positions_along
from games.solver.advice import rank_moves
from games.solver.analysis import Analysis, Depth
from games.solver.answers import Advice, Difficulty, Proof, Turn, Verdict
from games.solver.budgets import ALTERNATIVE_BOARDS, BRIEF_PROOF, DEALING_BOARDS, QUICK_PROOF
from games.solver.kernels.search import best_first
from games.solver.proving import prove_briefly, prove_frugally, tighten
from games.solver.solving import (
    decide,
    difficulty_of,
    solve,
    solve_at_a_glance,
    solve_briskly,
    solve_shortest,
    solve_thoroughly,
)
from games.solver.workers.child import give_way

_JUDGING_SECONDS = 0.1  # after which the moves that have been judged are shown

# These tasks are the solver's own functions, under the names that `pool` uses.
finish = solve_briskly
par = solve_shortest
thorough_par = solve_thoroughly
brief_proof = prove_briefly
proof = prove_frugally
difficulty = difficulty_of


def prepare() -> None:
    """Compiles the kernels, or loads them from the cache, by using them once."""
    solve_briskly(numbered_deal(FIRST_DEAL))
    difficulty_of(numbered_deal(FIRST_DEAL))


def has_filled_cache() -> bool:
    """Returns whether this process had to compile the kernels, and could cache them."""
    stats = best_first.stats  # type: ignore[attr-defined]
    return bool(stats.cache_misses and stats.cache_path)


def hint(start: Position, steps: Sequence[Line]) -> Advice:
    """Returns a win from the position after `steps`, or if it is lost, the undos to go back."""
    *earlier, present = accumulate(steps, play_line, initial=start)
    solution = solve_briskly(present)
    rewind = _undos_to_winnable(earlier) if solution.verdict is Verdict.LOST else None
    return Advice(solution.verdict, solution.line, rewind)


def verdict(start: Position, steps: Sequence[Line]) -> Advice:
    """Returns what `hint` does, without the line."""
    *earlier, present = accumulate(steps, play_line, initial=start)
    found = decide(present)
    return Advice(found, None, _undos_to_winnable(earlier) if found is Verdict.LOST else None)


def turn(start: Position, line: Line) -> Turn:
    """Returns where along the line the game goes from winnable to lost."""
    positions = positions_along(start, line)
    judge, length = cache(decide), len(positions)
    if judge(positions[-1]) is Verdict.WINNABLE:
        return Turn(length, length, length)
    won = _count_winnable(positions, judge)
    lost_from = bisect_left(
        positions, True, lo=won, key=lambda position: judge(position) is Verdict.LOST
    )
    return Turn(won, lost_from, length)


def losing_alternatives(choices: Sequence[tuple[Position, Move]]) -> list[int]:
    """Returns, for each move, the number of other moves if all are proved lost, or else 0."""
    counts = []
    for position, move in choices:
        # The most promising come first, so one search settles most positions.
        others = [play(position, other) for other in rank_moves(position, move)[1:]]
        all_lose = all(decide(after, ALTERNATIVE_BOARDS) is Verdict.LOST for after in others)
        counts.append(len(others) if all_lose else 0)
    return counts


def analyse(analysis: Analysis) -> Analysis:
    """Returns the analysis a part further on: by one search, or a moment's judging of moves."""
    stop_at = time.monotonic() + _JUDGING_SECONDS
    while question := analysis.next_question:
        depth, move = question
        position = play(analysis.position, move) if move else analysis.position
        analysis.answer(question, _look_into(position, analysis.known_of(move), depth))
        is_judging = depth is Depth.JUDGE and analysis.next_depth is Depth.JUDGE
        if not is_judging or time.monotonic() > stop_at:
            break
        give_way()
    return analysis


def _look_into(position: Position, known: Proof, depth: Depth) -> Proof:
    """Returns what one search of that depth finds, going on from what is known."""
    if known.line is None:
        found = (solve_briskly if depth is Depth.DECIDE else solve_at_a_glance)(position)
        at_least = None if found.verdict is Verdict.LOST else known.at_least
        known = Proof(found.verdict, found.line, at_least)
    if known.line is None or depth is Depth.GLANCE:
        return known
    return tighten(position, known, QUICK_PROOF if depth is Depth.PROVE else BRIEF_PROOF)


def rate_for_dealing(positions: Sequence[Position]) -> list[Difficulty | None]:
    """Returns each deal's difficulty, or None if it is not soon won: there are plenty more."""
    return [difficulty_of(position, DEALING_BOARDS) for position in positions]


def two_wins(positions: Sequence[Position]) -> list[tuple[Line, Line] | None]:
    """Returns, for each that is soon won, a purposeful line and the roundabout one found first."""
    found: list[tuple[Line, Line] | None] = []
    for position in positions:
        first = solve(position, DEALING_BOARDS).line
        found.append((solve_briskly(position).line or first, first) if first else None)
    return found


def winnable(numbers: Sequence[int]) -> list[int]:
    """Returns those of the numbered deals that the solver wins."""
    return [number for number in numbers if solve(numbered_deal(number)).line is not None]


def _undos_to_winnable(earlier: Sequence[Position]) -> int | None:
    """Returns how many undos reach the latest position proved winnable, or None if none is."""
    count = _count_winnable(earlier, decide)
    return len(earlier) - count + 1 if count else None


def _count_winnable(along: Sequence[Position], judge: Callable[[Position], Verdict]) -> int:
    """Returns how many of a line's positions are proved winnable.

    Every position before a winnable one is winnable too, so halving finds the last of them.
    """
    return bisect_left(along, True, key=lambda position: judge(position) is not Verdict.WINNABLE)
