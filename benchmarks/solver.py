"""The solver beside fc-solve, in CPU time on one core: `python -m benchmarks.solver [PART...]`.

Our times leave out the start-up. fc-solve's leave it out too: the time that it takes over a board
that is already won is subtracted for each process.
"""

import argparse
import json
import resource
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean, median
from typing import TypeVar

from games.engine.boards import format_board
from games.engine.cards import KING
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.position import Position
from games.engine.rules import play_line
from games.solver import tasks
from games.solver.answers import Solution, Verdict
from games.solver.solving import decide, solve_briskly, solve_shortest

DATA = Path(__file__).parent.parent / "tests" / "data"
UNWINNABLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
WON = Position(columns=((),) * 8, foundations=(KING,) * 4)

Item = TypeVar("Item")
Result = TypeVar("Result")


def timed(
    work: Callable[[Item], Result], items: Iterable[Item]
) -> tuple[list[Result], list[float]]:
    results, seconds = [], []
    for item in items:
        began = time.process_time()
        results.append(work(item))
        seconds.append(time.process_time() - began)
    return results, seconds


def cpu_seconds(command: list[str], text: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=text, text=True, stdout=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def fc_solve_seconds(options: str, positions: Iterable[Position]) -> float:
    command = ["fc-solve", *options.split(), "-"]
    start_up = min(cpu_seconds(command, format_board(WON) + "\n") for _ in range(5))
    return sum(cpu_seconds(command, format_board(each) + "\n") - start_up for each in positions)


def compare(ours: float, theirs: float) -> str:
    return f"{ours:.2f} s against fc-solve's {theirs:.2f} s ({ours / theirs:.2f}x)"


def moves_over_best(solutions: list[Solution]) -> list[int]:
    """For the solutions of deals 1, 2, 3 and so on."""
    best = json.loads((DATA / "par_lengths.json").read_text())
    lines = [solution.line for solution in solutions]
    if not all(lines):
        raise SystemExit("A winnable deal was not won.")
    return [len(line or ()) - best[str(deal)] for deal, line in enumerate(lines, 1)]


def first_wins() -> str:
    deals = range(1, 32_001)
    verdicts, seconds = timed(lambda deal: decide(numbered_deal(deal)), deals)
    theirs = cpu_seconds(
        ["freecell-solver-range-parallel-solve", "1", "32000", "32000", "-l", "lg"]
    )
    not_won = {
        deal: verdict.value
        for deal, verdict in zip(deals, verdicts, strict=True)
        if verdict is not Verdict.WINNABLE
    }
    return f"deals 1-32000, all won but {not_won}, {compare(sum(seconds), theirs)}"


def proofs() -> str:
    positions = [numbered_deal(deal) for deal in UNWINNABLE]
    verdicts, seconds = timed(decide, positions)
    theirs = fc_solve_seconds("-to 01ABCDE -sp r:tf", positions)
    return f"{verdicts.count(Verdict.LOST)} of 8 proved lost, {compare(sum(seconds), theirs)}"


def positions() -> str:
    rows = [json.loads(row) for row in (DATA / "positions.jsonl").read_text().splitlines()]
    boards = [play_line(numbered_deal(row["deal"]), parse_line(row["moves"])) for row in rows]
    verdicts, seconds = timed(decide, boards)
    right = sum(verdict == row["verdict"] for verdict, row in zip(verdicts, rows, strict=True))
    return f"{right} of {len(rows)} right in {sum(seconds):.2f} s, the slowest {max(seconds):.2f} s"


def shortest() -> str:
    deals = [numbered_deal(deal) for deal in range(1, 101)]
    solutions, seconds = timed(solve_shortest, deals)
    return (
        f"deals 1-100, {fmean(moves_over_best(solutions)):+.2f} moves on the best known, "
        f"{compare(sum(seconds), fc_solve_seconds('-l qs', deals))}"
    )


def hints() -> str:
    solutions, seconds = timed(solve_briskly, map(numbered_deal, range(1, 1001)))
    excess = moves_over_best(solutions)
    return (
        f"deals 1-1000, median {median(seconds) * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms, "
        f"{fmean(excess):+.1f} moves on the best known, at worst {max(excess):+}"
    )


PARTS = {part.__name__: part for part in (first_wins, proofs, positions, shortest, hints)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    tasks.prepare()
    for name in names:
        print(f"{name}: {PARTS[name]()}", flush=True)


if __name__ == "__main__":
    main()
