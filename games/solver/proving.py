"""Shortest wins, with the proof that none is shorter. Importing this loads Numba."""

import sys
from collections.abc import Callable
from dataclasses import replace

from games.engine.autoplay import autoplay
from games.engine.cards import DECK
from games.engine.moves import Line
from games.engine.position import Position
from games.solver.answers import Proof, Verdict
from games.solver.budgets import BRIEF_PROOF, FRUGAL_PROOF, LONG_PROOF, QUICK_PROOF, Effort
from games.solver.encoding import encode, replay
from games.solver.kernels.proof import deepen, new_deepening, path_of
from games.solver.solving import solve_shortest, solve_thoroughly
from games.solver.workers.child import give_way

_POSITIONS_AT_A_TIME = 2_000  # about 5 ms, for which a hint or Ctrl-C may have to wait

# Called now and then with the proof so far, and how many more positions have been searched.
Report = Callable[[Proof, int], object]


def _tell_nobody(proof: Proof, positions: int) -> None:
    pass


def prove(position: Position, report: Report = _tell_nobody) -> Proof:
    """Returns a shortest win, or if the budget ends first, the best one found and a bound."""
    first = solve_shortest(position)
    if first.verdict is Verdict.LOST:
        return Proof(Verdict.LOST, None, None)
    proof = tighten(position, Proof(first.verdict, first.line, 0), QUICK_PROOF, report)
    if proof.is_proved:
        return proof
    # Each move too many in the line to beat makes the search several times longer.
    thorough = solve_thoroughly(position)
    return tighten(
        position, Proof(thorough.verdict, thorough.line, proof.at_least), LONG_PROOF, report
    )


def prove_frugally(position: Position, line: Line) -> Proof:
    """Returns what `prove` can in little memory, given a winning `line`, or an empty one."""
    verdict = Verdict.WINNABLE if line else Verdict.UNKNOWN
    return tighten(position, Proof(verdict, line or None, 0), FRUGAL_PROOF)


def prove_briefly(position: Position, line: Line) -> Proof:
    """Returns a win no longer than `line`, which wins, and the bound that a moment's work gives."""
    return tighten(position, Proof(Verdict.WINNABLE, line, 0), BRIEF_PROOF)


def tighten(
    position: Position, proof: Proof, effort: Effort, report: Report = _tell_nobody
) -> Proof:
    """Returns `proof` with its bound raised, and a shortest line if that is found."""
    if proof.at_least is None or proof.is_proved:
        return proof
    safe_moves, root = autoplay(position)
    if root.is_won:
        return Proof(Verdict.WINNABLE, safe_moves, len(safe_moves))
    homeward = len(DECK) - position.cards_home
    known = len(proof.line) - homeward if proof.line else sys.maxsize
    search = new_deepening(encode(root), max(proof.at_least - homeward, 0), effort.remembered)
    for done in range(0, effort.positions, _POSITIONS_AT_A_TIME):
        positions = min(effort.positions - done, _POSITIONS_AT_A_TIME)
        has_won = deepen(search, known, positions)
        proof = replace(proof, at_least=homeward + search.state["at_least"].item())
        if has_won:
            return replace(proof, verdict=Verdict.WINNABLE, line=replay(position, path_of(search)))
        if proof.is_proved:
            break
        report(proof, positions)
        give_way()
    return proof
