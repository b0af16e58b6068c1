"""The solver in other variants: `python -m benchmarks.solver_variants [PART...]`.

Times are taken as in `benchmarks.solver`.
"""

import json
from collections.abc import Callable
from statistics import median

from benchmarks.solver import DATA, compare, main, run_command, run_timed, timed
from games.engine.boards import format_board
from games.engine.cards import KING
from games.engine.deals import numbered_deal
from games.engine.position import Position
from games.engine.variants import OFFERED, Variant
from games.solver.answers import Difficulty, Verdict
from games.solver.solving import decide_deals, difficulty_of, solve, solve_briskly

DEALS = range(1, 201)
PUBLISHED_WINS = {"8x0": 69, "8x3": 31_801}  # of deals 1-32000, from Shlomi Fish's reports
LISTED_UP_TO = 4000
PRESETS = ("-l lg", "-l as")  # each is the faster in some variants
PROOF = "-to 01ABCDE -sp r:tf"  # only a scan that moves single cards proves a loss
MOST_ITERATIONS = 300_000


def published() -> str:
    listed, rows = json.loads((DATA / "variants.json").read_text()), []
    for name, wins in PUBLISHED_WINS.items():
        found = json.loads(run_command("1-32000", "--variant", name))
        every = set(range(1, LISTED_UP_TO + 1))
        winnable = set(listed.get(f"{name} winnable") or every - set(listed[f"{name} lost"]))
        won = every - {*found["lost"], *found["unknown"]}
        wrong = len(won - winnable) + len(winnable.intersection(found["lost"]))
        rows.append(
            f"{name}: {found['winnable']} winnable ({wins} published), {len(found['unknown'])} "
            f"unknown, {wrong} wrong among the first {LISTED_UP_TO}"
        )
    return "; ".join(rows)


def two_cells() -> str:
    found = json.loads(run_command("1-2000", "--variant", "8x2"))
    return f"deals 1-2000, {found['winnable']} winnable, {len(found['unknown']) / 2000:.2%} unknown"


def fc_solve(options: str, position: Position) -> tuple[str, float]:
    size = f"--stacks-num {len(position.columns)} --freecells-num {len(position.cells)}"
    command = f"fc-solve {options} {size} -sel -mi {MOST_ITERATIONS} -".split()
    return run_timed(command, format_board(position) + "\n")


def fc_solve_wins(preset: str, variant: Variant) -> dict[int, float]:
    """Returns fc-solve's time for each deal that it wins."""
    won = Position(((),) * variant.columns, (None,) * variant.cells, (KING,) * 4)
    seconds = {}
    for number in DEALS:
        output, spent = fc_solve(preset, numbered_deal(number, variant))
        if "This game is solveable" in output:
            seconds[number] = spent - fc_solve(preset, won)[1]
    return seconds


def beside_fc_solve(variant: Variant) -> str:
    # `solve` has the engine replay each line, and raises if one does not win.
    verdicts = {number: solve(numbered_deal(number, variant)).verdict for number in DEALS}
    ours = {number for number in DEALS if verdicts[number] is Verdict.WINNABLE}
    theirs = {preset: fc_solve_wins(preset, variant) for preset in PRESETS}
    won = set().union(*theirs.values())
    contradictions = sum(verdicts[number] is Verdict.LOST for number in won) + sum(
        "could not solve" in fc_solve(PROOF, numbered_deal(number, variant))[0]
        for number in ours - won
    )
    times = []
    for preset, seconds in theirs.items():
        both = sorted(ours & seconds.keys())
        _, (spent,) = timed(lambda numbers: list(decide_deals(numbers, variant)), [both])
        baseline = sum(seconds[number] for number in both)
        times.append(f"{preset}, {len(both)} deals: {compare(spent, baseline)}")
    unknown = list(verdicts.values()).count(Verdict.UNKNOWN)
    counts = f"{len(ours)} won, {unknown} unknown, {contradictions} contradictions"
    return "; ".join([counts, *times])


def hint_times(variant: Variant) -> str:
    starts = (numbered_deal(number, variant) for number in DEALS)
    solutions, seconds = timed(solve_briskly, starts)
    of_wins = [spent for spent, found in zip(seconds, solutions, strict=True) if found.line]
    return (
        f"median {median(of_wins) * 1000:.0f} ms on deals that are won, "
        f"{median(seconds) * 1000:.0f} ms on all, most {max(seconds) * 1000:.0f} ms"
    )


def shares(variant: Variant) -> str:
    rated = [difficulty_of(numbered_deal(number, variant)) for number in range(1, 1001)]
    won = len(rated) - rated.count(None)
    return f"{won} of 1000 won, " + ", ".join(
        f"{rated.count(level) / won:.0%} {level}" for level in Difficulty
    )


def in_each_variant(measure: Callable[[Variant], str]) -> Callable[[], str]:
    return lambda: "".join(f"\n  {variant}: {measure(variant)}" for variant in OFFERED)


PARTS = {
    "published": published,
    "two_cells": two_cells,
    "first_wins": in_each_variant(beside_fc_solve),
    "hints": in_each_variant(hint_times),
    "ratings": in_each_variant(shares),
}

if __name__ == "__main__":
    list(decide_deals([1]))  # loads the kernel that deals
    main(PARTS, __doc__)
