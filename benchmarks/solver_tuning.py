"""Fit the solver's weights: `python -m benchmarks.solver_tuning GOAL` prints a `Weights`.

An evolution strategy starts from the weights in use and draws fresh deals for each generation,
all numbered above those that the benchmarks and the tests report on.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.autoplay import autoplay
from games.engine.deals import numbered_deal
from games.solver import weights as in_use
from games.solver.answers import Verdict
from games.solver.encoding import encode
from games.solver.kernels.board import HOME
from games.solver.kernels.scoring import Weights
from games.solver.searches import Beam, BestFirst
from games.solver.solving import QUICK_TRIES

TRAINING_DEALS = range(2_000_000, 2**31)
POPULATION, PARENTS = 20, 5
TOTAL_WEIGHT = 400  # only ratios matter; this keeps the rounding fine and the scores in range
BEAM_WIDTH = 48
FAILED_BEAM = 42  # as costly as a very poor line

Root = NDArray[Any]


class Goal(NamedTuple):
    start: Weights
    cost: Callable[[Weights, Root], float]
    deals: int  # for each generation
    unsolved_by: tuple[BestFirst, ...] = ()


def boards_tried(weights: Weights, root: Root, budget: int) -> float:
    outcome = BestFirst(weights, budget).run(root)
    return 2 * budget if outcome.verdict is Verdict.UNKNOWN else max(outcome.result, 0)


def moves_not_home(weights: Weights, root: Root) -> float:
    outcome = Beam(weights, BEAM_WIDTH).run(root)
    if outcome.verdict is not Verdict.WINNABLE:
        return FAILED_BEAM
    return sum(onto != HOME for _, onto in outcome.path())


def quick_try(index: int, deals: int) -> Goal:
    """Each try is fitted to the deals that the tries before it leave unsolved."""
    search = QUICK_TRIES[index]
    return Goal(
        search.weights,
        lambda weights, root: boards_tried(weights, root, search.boards),
        deals,
        QUICK_TRIES[:index],
    )


GOALS = {
    "first": quick_try(0, deals=700),
    "second": quick_try(1, deals=200),
    "third": quick_try(2, deals=60),
    "short": Goal(in_use.SHORT, moves_not_home, deals=60),
}


def draw_deals(goal: Goal, seed: int) -> Iterator[Root]:
    generator = random.Random(seed)
    while True:
        root = encode(autoplay(numbered_deal(generator.choice(TRAINING_DEALS)))[1])
        if all(search.run(root).verdict is Verdict.UNKNOWN for search in goal.unsolved_by):
            yield root


def normalised(vector: NDArray[np.float64]) -> NDArray[np.float64]:
    return vector * float(TOTAL_WEIGHT / np.abs(vector).sum())


def rounded(vector: NDArray[np.float64]) -> Weights:
    return Weights(*map(round, normalised(vector).tolist()))


def tune(goal: Goal, generations: int, spread: float, seed: int) -> Weights:
    generator, deals = np.random.default_rng(seed), draw_deals(goal, seed)
    centre = normalised(np.array(goal.start, float))
    for generation in range(generations):
        roots = list(islice(deals, goal.deals))
        # Steps shrink over time, and are larger for the larger weights.
        scale = spread * (1 - 0.7 * generation / generations) * (np.abs(centre) + 8)
        steps = generator.normal(size=(POPULATION // 2, len(centre))) * scale
        trials = np.concatenate([centre + steps, centre - steps])
        costs = [fmean(goal.cost(each, root) for root in roots) for each in map(rounded, trials)]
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
