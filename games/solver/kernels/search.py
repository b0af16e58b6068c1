"""The two searches. Each returns the number of a won board in the tree, EXHAUSTED or GAVE_UP."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.board import ALL_CARDS, CARDS, HOME, PLACES, play, safe_for_home
from games.solver.kernels.frontier import Frontier, clear, pop, push, room, waiting
from games.solver.kernels.jit import entry_point, kernel
from games.solver.kernels.moves import MAX_MOVES, Moves, list_moves
from games.solver.kernels.scoring import Weights, score_after, score_cards, score_quiet_move
from games.solver.kernels.survey import SURVEY, resurvey
from games.solver.kernels.tree import ROOT, Tree, grow, plant

EXHAUSTED = -1  # no board within reach is won
GAVE_UP = -2


class Scratch(NamedTuple):
    """Working space, since kernels cannot allocate."""

    moves: Moves
    survey: NDArray[Any]  # one record
    repeats: NDArray[Any]  # for each card and place, how often the search has made that move


def new_scratch() -> Scratch:
    return Scratch(
        np.empty((MAX_MOVES, 2), np.int64), np.zeros(1, SURVEY), np.zeros((CARDS, PLACES), np.int32)
    )


@entry_point
def best_first(
    roots: NDArray[Any],
    results: NDArray[Any],
    tree: Tree,
    frontier: Frontier,
    scratch: Scratch,
    weights: Weights,
) -> None:
    """Searches from each of `roots` in turn. The tree is left as the last search made it."""
    for index in range(len(roots)):
        plant(tree, roots[index])
        clear(frontier)
        for card in range(CARDS):
            for place in range(PLACES):
                scratch.repeats[card, place] = 0
        results[index] = _best_first(tree, frontier, scratch, weights)


@kernel
def _best_first(tree: Tree, frontier: Frontier, scratch: Scratch, weights: Weights) -> int:
    """Goes on always from the best board so far. It drops nothing, so it can prove a loss.

    A stuck search makes the same few moves in every order, so a move costs more each time.
    """
    newest = ROOT
    while tree.boards[newest].home != ALL_CARDS:
        if not _expand(tree, newest, frontier, frontier, scratch, weights):
            return GAVE_UP
        newest += 1
        if not _take_next(tree, newest, frontier):
            return EXHAUSTED
        step = tree.steps[newest]
        scratch.repeats[step.card, step.onto] += 1
    return newest


@entry_point
def beam(
    roots: NDArray[Any],
    tree: Tree,
    level: Frontier,
    next_level: Frontier,
    scratch: Scratch,
    weights: Weights,
    width: int,
) -> int:
    """Goes on from the best `width` boards of each level in turn, to find a short win.

    Every win sends the same cards home, so only the other moves count: a move home stays on its
    level. The first win found is therefore the shortest that the beam holds.
    """
    clear(level)
    clear(next_level)
    plant(tree, roots[0])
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
    """Queues every move of the newest board. Returns False if there may be no room to go on."""
    if number + 1 == len(tree.boards) or min(room(homeward), room(others)) < MAX_MOVES:
        return False
    # The next board's place in the tree is still unused, so a move can be tried there.
    board, trial = tree.boards[number], tree.boards[number + 1]
    moves, survey = scratch.moves, scratch.survey[0]
    resurvey(survey, board)
    cards_score, safe = score_cards(board, survey, weights), safe_for_home(board)
    for index in range(list_moves(board, moves)):
        card, onto = moves[index, 0], moves[index, 1]
        if onto == HOME or safe >> board.under[card] & 1:
            tree.boards[number + 1] = board
            play(trial, card, onto)
            score = score_after(trial, card, onto, survey, weights)
        else:
            score = cards_score + score_quiet_move(board, card, onto, survey, weights)
        score += weights.repeat * scratch.repeats[card, onto]
        if onto == HOME:
            push(homeward, score, number, card, onto)
        else:
            push(others, score, number, card, onto)
    return True


@kernel
def _take_next(tree: Tree, number: int, frontier: Frontier) -> bool:
    """Stores the best new board that is waiting under `number`. Returns False if there is none."""
    while waiting(frontier):
        if grow(tree, number, pop(frontier)):
            return True
    return False
