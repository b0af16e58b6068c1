"""Fit the solver's weights: `python -m benchmarks.solver_tuning GOAL` prints a `Weights`.

An evolution strategy starts from the weights in use and draws fresh deals for each generation,
all numbered above those that the benchmarks and the tests report on.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver import weights as in_use
from games.solver.answers import Verdict
from games.solver.budgets import QUICK_TRIES
from games.solver.encoding import encode_deals
from games.solver.kernels.board import HOME
from games.solver.kernels.scoring import Weights
from games.solver.kernels.search import GAVE_UP
from games.solver.searches import Beam, BestFirst, SearchResult

TRAINING_DEALS = range(2_000_000, 2**31)
POPULATION, PARENTS = 20, 6
TOTAL_WEIGHT = 700  # only ratios matter; this keeps the rounding fine and the scores in range
FAILED_TRY = 4  # times its budget, for the work that it leaves to later searches
BEAM_WIDTH = 100
FAILED_BEAM = 42  # as costly as a very poor line

Roots = NDArray[Any]


class Goal(NamedTuple):
    start: Weights
    cost: Callable[[Weights, Roots], float]
    deals: int  # for each generation
    unsolved_by: tuple[BestFirst, ...] = ()


def boards_tried(search: BestFirst, roots: Roots) -> float:
    """Returns the mean work of a search, with a penalty for each deal that it gives up on."""
    results = search.run_each(roots)
    return float(np.where(results == GAVE_UP, FAILED_TRY * search.boards, results.clip(0)).mean())


def line_length(weights: Weights, roots: Roots) -> float:
    beam = Beam(weights, BEAM_WIDTH)
    return fmean(moves_not_home(beam.run(roots[index, ...])) for index in range(len(roots)))


def moves_not_home(result: SearchResult) -> int:
    if result.verdict is not Verdict.WINNABLE:
        return FAILED_BEAM
    return sum(onto != HOME for _, onto in result.path())


def quick_try(index: int, deals: int) -> Goal:
    """Returns the goal of fitting one try to the deals that the tries before it leave unsolved."""
    search = QUICK_TRIES[index]
    return Goal(
        search.weights,
        lambda weights, roots: boards_tried(replace(search, weights=weights), roots),
        deals,
        QUICK_TRIES[:index],
    )


GOALS = {
    "first": quick_try(0, deals=700),
    "second": quick_try(1, deals=300),
    "third": quick_try(2, deals=150),
    "fourth": quick_try(3, deals=100),
    "short": Goal(in_use.SHORT, line_length, deals=60),
}


def draw_deals(goal: Goal, count: int, generator: random.Random) -> Roots:
    """Returns random training deals that the goal's earlier searches leave unsolved."""
    found = encode_deals([])
    while len(found) < count:
        roots = encode_deals(generator.sample(TRAINING_DEALS, count))
        for search in goal.unsolved_by:
            roots = roots[search.run_each(roots) == GAVE_UP]
        found = np.concatenate([found, roots], dtype=roots.dtype)
    return found[:count]


def normalised(vector: NDArray[np.float64]) -> NDArray[np.float64]:
    return vector * float(TOTAL_WEIGHT / np.abs(vector).sum())


def rounded(vector: NDArray[np.float64]) -> Weights:
    return Weights(*map(round, normalised(vector).tolist()))


def tune(goal: Goal, generations: int, spread: float, seed: int) -> Weights:
    """Returns the weights that the evolution strategy ends at, printing each generation's."""
    generator, dealer = np.random.default_rng(seed), random.Random(seed)
    centre = normalised(np.array(goal.start, float))
    # A weight for each rank counts several times for a card, so it takes finer steps.
    floor = np.array([4 if name.endswith("_rank") else 20 for name in Weights._fields])
    for generation in range(generations):
        roots = draw_deals(goal, goal.deals, dealer)
        # Steps shrink over time, and are larger for the larger weights.
        scale = spread * (1 - 0.6 * generation / generations) * (np.abs(centre) + floor)
        steps = generator.normal(size=(POPULATION // 2, len(centre))) * scale
        trials = np.concatenate([centre + steps, centre - steps])
        costs = [goal.cost(rounded(trial), roots) for trial in trials]
        centre = normalised(trials[np.argsort(costs)[:PARENTS]].mean(axis=0))
        print(f"{generation:3} {fmean(costs):8.2f} {tuple(rounded(centre))}", flush=True)
    return rounded(centre)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", choices=GOALS)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--spread", type=float, default=0.3, help="the size of the first steps")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print(tune(GOALS[options.goal], options.generations, options.spread, options.seed))


if __name__ == "__main__":
    main()
