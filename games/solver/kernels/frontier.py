"""Moves waiting to be tried, lowest score first and then newest first: a stack for each score."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.jit import kernel

SCORES = 16384  # higher scores share the last stack
NONE = -1

# A move from the board numbered `parent`. Most are never tried, so their boards are not kept.
STEP = np.dtype([("parent", "i4"), ("card", "i1"), ("onto", "i1")], align=True)
_COUNTS = np.dtype([("pushed", "i8"), ("waiting", "i8"), ("lowest", "i8")])


class Frontier(NamedTuple):
    steps: NDArray[Any]  # in the order of pushing
    links: NDArray[Any]  # for each step, the one beneath it in its stack
    stacks: NDArray[Any]  # for each score, its newest step
    counts: NDArray[Any]  # one record; no stack below `lowest` holds anything


def new_frontier(capacity: int) -> Frontier:
    """Returns a frontier with room for `capacity` steps. It must be cleared before use."""
    return Frontier(
        np.empty(capacity, STEP),
        np.empty(capacity, np.int32),
        np.empty(SCORES, np.int32),
        np.empty(1, _COUNTS),
    )


@kernel
def clear(frontier: Frontier) -> None:
    counts = frontier.counts[0]
    counts.pushed, counts.waiting, counts.lowest = 0, 0, SCORES
    for score in range(SCORES):
        frontier.stacks[score] = NONE


@kernel
def room(frontier: Frontier) -> Any:
    """Returns how many more steps can be pushed."""
    return len(frontier.steps) - frontier.counts[0].pushed


@kernel
def waiting(frontier: Frontier) -> Any:
    return frontier.counts[0].waiting


@kernel
def push(frontier: Frontier, score: int, parent: int, card: int, onto: int) -> None:
    """Adds a step. There must be room."""
    counts, score = frontier.counts[0], min(max(score, 0), SCORES - 1)
    step = frontier.steps[counts.pushed]
    step.parent, step.card, step.onto = parent, card, onto
    frontier.links[counts.pushed] = frontier.stacks[score]
    frontier.stacks[score] = counts.pushed
    counts.pushed += 1
    counts.waiting += 1
    counts.lowest = min(counts.lowest, score)


@kernel
def pop(frontier: Frontier) -> Any:
    """Takes the best step. One must be waiting."""
    counts = frontier.counts[0]
    while frontier.stacks[counts.lowest] == NONE:
        counts.lowest += 1
    index = frontier.stacks[counts.lowest]
    frontier.stacks[counts.lowest] = frontier.links[index]
    counts.waiting -= 1
    return frontier.steps[index]
