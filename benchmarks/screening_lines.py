"""The winning lines that `benchmarks.screening` enters, from our solver and from fc-solve."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.solver import run_timed
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.importing import read_game
from games.engine.moves import Line, format_line
from games.engine.position import Position
from games.engine.variants import Variant
from games.solver.proving import prove_frugally
from games.solver.solving import solve, solve_briskly, solve_shortest, solve_thoroughly

PRESETS = ("-l lg", "-l qs")  # fc-solve's quickest, and one for short wins


class Deal(NamedTuple):
    number: int
    variant: str
    at_least: int
    lines: dict[str, str]  # by their source


def deals(numbers: Iterable[int], variant: Variant, kept: Path | None) -> Iterator[Deal]:
    """Yields the deals that can be won. Those in the file `kept` are not searched again."""
    rows = kept.read_text().splitlines() if kept and kept.exists() else []
    known = {(deal.number, deal.variant): deal for deal in (Deal(*json.loads(row)) for row in rows)}
    for number in numbers:
        deal = known.get((number, str(variant)))
        if not deal:
            deal = _search(number, variant)
            if kept:
                with kept.open("a") as file:
                    print(json.dumps(deal), file=file)
        if deal.lines:
            yield deal


def _search(number: int, variant: Variant) -> Deal:
    start = numbered_deal(number, variant)
    first = solve(start).line
    if not first:
        return Deal(number, str(variant), 0, {})
    thorough = solve_thoroughly(start).line or first
    proof = prove_frugally(start, thorough)  # as a site proves a daily's par
    lines = {
        "first win": first,
        "hints": solve_briskly(start).line,
        "--shortest": solve_shortest(start).line,
        "--thorough": thorough,
        "proof": proof.line,
        **{f"fc-solve {preset}": _fc_solve(preset, start) for preset in PRESETS},
    }
    written = {source: format_line(line) for source, line in lines.items() if line}
    return Deal(number, str(variant), proof.at_least or 0, written)


def _fc_solve(preset: str, start: Position) -> Line | None:
    size = f"--stacks-num {len(start.columns)} --freecells-num {len(start.cells)}"
    board = format_board(start) + "\n"
    output, _ = run_timed(f"fc-solve {preset} {size} -m -snx -mi 500000 -".split(), board)
    if "This game is solveable" not in output:
        return None
    return read_game(board + output, None, start.variant).line
