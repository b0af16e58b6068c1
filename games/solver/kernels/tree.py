"""The distinct boards that a search has reached, each with the step that first led to it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.board import BOARD, Board, play, same_position
from games.solver.kernels.frontier import STEP
from games.solver.kernels.jit import kernel

ROOT = 1  # boards are numbered from 1, so that a table of zeros is an empty one
_FREE_SLOT = 0


class Tree(NamedTuple):
    boards: NDArray[Any]
    steps: NDArray[Any]
    slots: NDArray[Any]  # a hash table of board numbers, at most half full


def new_tree(capacity: int) -> Tree:
    """Returns a tree for the boards numbered below `capacity`. It must be planted before use."""
    return Tree(
        np.empty(capacity, BOARD),
        np.empty(capacity, STEP),
        np.empty(1 << (2 * capacity - 1).bit_length(), np.int32),
    )


def path_to(tree: Tree, number: int) -> list[tuple[int, int]]:
    """Returns the moves from the root to a board, without the safe ones that follow each."""
    path = []
    while number != ROOT:
        number, card, onto = tree.steps.item(number)
        path.append((card, onto))
    return path[::-1]


@kernel
def plant(tree: Tree, root: Board) -> None:
    """Forgets every board, and starts again from `root`."""
    for slot in range(len(tree.slots)):
        tree.slots[slot] = _FREE_SLOT
    tree.boards[ROOT] = root
    _remember(tree, ROOT)


@kernel
def grow(tree: Tree, number: int, step: Any) -> bool:
    """Stores the board after `step` under the unused `number`. Returns whether it is new."""
    tree.boards[number] = tree.boards[step.parent]
    tree.steps[number] = step
    play(tree.boards[number], np.int64(step.card), np.int64(step.onto))  # type: ignore[arg-type]
    return _remember(tree, number)


@kernel
def _remember(tree: Tree, number: int) -> bool:
    """Enters a board in the hash table, and returns whether it is new."""
    board, mask = tree.boards[number], len(tree.slots) - 1
    slot = board.key & mask
    while tree.slots[slot] != _FREE_SLOT:
        if same_position(board, tree.boards[tree.slots[slot]]):
            return False
        slot = (slot + 1) & mask
    tree.slots[slot] = number
    return True
