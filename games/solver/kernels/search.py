"""The two searches. Each returns the number of a won board in the tree, EXHAUSTED or GAVE_UP."""

from typing import NamedTuple

import numpy as np

from games.solver.kernels.board import ALL_CARDS, CARDS, HOME, play
from games.solver.kernels.frontier import Frontier, clear, pop, push, room, waiting
from games.solver.kernels.jit import entry_point, kernel
from games.solver.kernels.moves import MAX_MOVES, Moves, list_moves
from games.solver.kernels.scoring import Columns, Weights, score_after, survey
from games.solver.kernels.tree import ROOT, Tree, grow, remember

EXHAUSTED = -1  # no board within reach is won
GAVE_UP = -2


class Scratch(NamedTuple):
    """Working space for the board being expanded, since kernels cannot allocate."""

    moves: Moves
    columns: Columns


def new_scratch() -> Scratch:
    return Scratch(np.empty((MAX_MOVES, 2), np.int64), np.empty(CARDS, np.int64))


@entry_point
def best_first(tree: Tree, frontier: Frontier, scratch: Scratch, weights: Weights) -> int:
    """Always go on from the best board so far. It drops nothing, so it can prove a loss."""
    clear(frontier)
    remember(tree, ROOT)
    newest = ROOT
    while tree.boards[newest].home != ALL_CARDS:
        if not _expand(tree, newest, frontier, frontier, scratch, weights):
            return GAVE_UP
        newest += 1
        if not _take_next(tree, newest, frontier):
            return EXHAUSTED
    return newest


@entry_point
def beam(
    tree: Tree,
    level: Frontier,
    next_level: Frontier,
    scratch: Scratch,
    weights: Weights,
    width: int,
) -> int:
    """Go on from the best `width` boards of each level in turn, to find a short win.

    Every win sends the same cards home, so only the other moves count: a move home stays on its
    level. The first win found is therefore the shortest that the beam holds.
    """
    clear(level)
    clear(next_level)
    remember(tree, ROOT)
    newest = first_of_level = ROOT
    while tree.boards[newest].home != ALL_CARDS:
        if not _expand(tree, newest, level, next_level, scratch, weights):
            return GAVE_UP
        newest += 1
        if newest - first_of_level == width or not _take_next(tree, newest, level):
            level, next_level, first_of_level = next_level, level, newest
            clear(next_level)
            if not _take_next(tree, newest, level):
                return GAVE_UP
    return newest


@kernel
def _expand(
    tree: Tree,
    number: int,
    homeward: Frontier,
    others: Frontier,
    scratch: Scratch,
    weights: Weights,
) -> bool:
    """Queue every move of the newest board. False if there may be no room to go on."""
    if number + 1 == len(tree.boards) or min(room(homeward), room(others)) < MAX_MOVES:
        return False
    board, moves = tree.boards[number], scratch.moves
    survey(board, weights, scratch.columns)
    for index in range(list_moves(board, moves)):
        card, onto = moves[index, 0], moves[index, 1]
        # The next board's place in the tree is still unused, so each move is tried there.
        tree.boards[number + 1] = board
        play(tree.boards[number + 1], card, onto)
        score = score_after(tree.boards[number + 1], board, card, weights, scratch.columns)
        if onto == HOME:
            push(homeward, score, number, card, onto)
        else:
            push(others, score, number, card, onto)
    return True


@kernel
def _take_next(tree: Tree, number: int, frontier: Frontier) -> bool:
    """Store the best new board that is waiting under `number`. False if there is none."""
    while waiting(frontier):
        if grow(tree, number, pop(frontier)):
            return True
    return False
