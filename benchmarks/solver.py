"""The solver beside fc-solve, in CPU time on one core: `python -m benchmarks.solver [PART...]`.

Our times leave out the start-up. fc-solve's leave it out too: the time that it takes over a board
that is already won is subtracted for each process.
"""

import argparse
import io
import json
import multiprocessing
import resource
import subprocess
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, median
from typing import Any, TypeVar
from unittest.mock import patch

import numpy as np
from django.core.management import call_command
from numpy.typing import DTypeLike, NDArray

from games.engine.boards import format_board
from games.engine.cards import KING
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.position import Position
from games.engine.rules import play_line
from games.management.commands import solve as solve_command
from games.solver import tasks
from games.solver.answers import Difficulty, Solution, Verdict
from games.solver.budgets import HINT_BEAMS, LAST_TRY, LONG_TRIES, PAR_BEAMS, THOROUGH_BEAMS
from games.solver.encoding import encode
from games.solver.solving import (
    decide,
    difficulty_of,
    solve_briskly,
    solve_shortest,
    solve_thoroughly,
)

DATA = Path(__file__).parent.parent / "tests" / "data"
UNWINNABLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
WON = Position(columns=((),) * 8, foundations=(KING,) * 4)

Item = TypeVar("Item")
Result = TypeVar("Result")


def timed(
    work: Callable[[Item], Result], items: Iterable[Item]
) -> tuple[list[Result], list[float]]:
    """Returns the result of `work` on each item, and the CPU time of each."""
    results, seconds = [], []
    for item in items:
        began = time.process_time()
        results.append(work(item))
        seconds.append(time.process_time() - began)
    return results, seconds


def run_timed(command: list[str], text: str = "") -> tuple[str, float]:
    """Runs a command, and returns what it prints and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cpu_seconds(command: list[str], text: str = "") -> float:
    return run_timed(command, text)[1]


def fc_solve_seconds(options: str, positions: Iterable[Position]) -> float:
    """Returns fc-solve's CPU time over the positions, without its start-up."""
    command = ["fc-solve", *options.split(), "-"]
    start_up = min(cpu_seconds(command, format_board(WON) + "\n") for _ in range(5))
    boards = (format_board(position) + "\n" for position in positions)
    return sum(cpu_seconds(command, board) - start_up for board in boards)


def compare(ours: float, theirs: float) -> str:
    return f"{ours:.2f} s against fc-solve's {theirs:.2f} s ({ours / theirs:.2f}x)"


def moves_over_best(solutions: list[Solution]) -> list[int]:
    """Returns how far each solution, of deals 1, 2, 3 and so on, is above the best known."""
    best = json.loads((DATA / "par_lengths.json").read_text())
    lines = [solution.line for solution in solutions]
    if not all(lines):
        raise SystemExit("A winnable deal was not won.")
    return [len(line or ()) - best[str(deal)] for deal, line in enumerate(lines, 1)]


def run_command(*arguments: str) -> str:
    output = io.StringIO()
    call_command(solve_command.Command(), *arguments, "--summary", stdout=output)
    return output.getvalue().strip()


def first_wins() -> str:
    run_command("1")  # loads the kernel that deals
    (summary,), (ours,) = timed(run_command, ["1-32000"])
    theirs = cpu_seconds(
        ["freecell-solver-range-parallel-solve", "1", "32000", "32000", "-l", "lg"]
    )
    return f"deals 1-32000, {summary}, {compare(ours, theirs)}"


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


def thorough() -> str:
    solutions, seconds = timed(solve_thoroughly, map(numbered_deal, range(1, 101)))
    return (
        f"deals 1-100, {fmean(moves_over_best(solutions)):+.2f} moves on the best known, "
        f"mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s"
    )


def hints() -> str:
    solutions, seconds = timed(solve_briskly, map(numbered_deal, range(1, 1001)))
    excess = moves_over_best(solutions)
    return (
        f"deals 1-1000, median {median(seconds) * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms, "
        f"{fmean(excess):+.1f} moves on the best known, at worst {max(excess):+}"
    )


def ratings() -> str:
    rated, seconds = timed(difficulty_of, map(numbered_deal, range(1, 1001)))
    shares = ", ".join(f"{rated.count(level) / len(rated):.1%} {level}" for level in Difficulty)
    return f"deals 1-1000, {shares}, mean {fmean(seconds) * 1000:.1f} ms"


def memory() -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        return f"a peak of {worker.submit(peak_megabytes).result():.0f} MB with every budget spent"


def peak_megabytes() -> float:
    """Returns the peak resident memory of a process that fills each search's arrays in turn."""
    tasks.prepare()
    root = encode(numbered_deal(1))
    # Pages count only once they are written, which the worst position would do to all of them.
    with patch("numpy.empty", written_array):
        for search in (*LONG_TRIES, *HINT_BEAMS, *PAR_BEAMS, *THOROUGH_BEAMS, LAST_TRY):
            search.run(root)
    return resident_peak_megabytes()


def resident_peak_megabytes() -> float:
    # Unlike getrusage, this leaves out the peak of the process that started this one.
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def written_array(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    array = np.zeros(shape, dtype)
    array.view(np.uint8).fill(0)
    return array


PARTS = {
    part.__name__: part
    for part in (first_wins, proofs, positions, shortest, thorough, hints, ratings, memory)
}


def main(parts: dict[str, Callable[[], str]], description: str) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    names = parser.parse_args().parts or list(parts)
    if unknown := set(names) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    tasks.prepare()
    for name in names:
        print(f"{name}: {parts[name]()}", flush=True)


if __name__ == "__main__":
    main(PARTS, __doc__)
