"""The search for a shortest win: depth first, with one more move allowed each time that it fails.

Every win sends the same cards home, so here a move home costs nothing, and any other costs one.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.board import (
    ALL_CARDS,
    BLACK,
    BOARD,
    CARDS,
    HOME,
    RED,
    SUITS,
    Board,
    next_for_home,
    play,
    up_to_lowest_rank,
)
from games.solver.kernels.bound import BOUND, Links, may_win, relink, row_of, start_bound
from games.solver.kernels.jit import entry_point, kernel, lowest_bit
from games.solver.kernels.moves import MAX_MOVES, Moves, list_moves

_DEEPEST = 500  # moves; far more than any budget reaches

# One board of the line being tried: its links, the moves left to spend, and which it has tried.
_LEVEL = np.dtype([(name, "i8") for name in (*Links._fields, "left", "tried", "count")])
_STATE = np.dtype([("at_least", "i8"), ("depth", "i8")])
# The three sets are the whole board, so that no proof rests on the luck of a hash.
_FAILURE = np.dtype([("first", "i8"), ("second", "i8"), ("third", "i8"), ("needs", "i2")])
_UNSTARTED, _AT_THE_ROOT = -2, -1


class Deepening(NamedTuple):
    """A search, which can be run a part at a time."""

    state: NDArray[Any]  # one record: the fewest moves that a win may take, and the current level
    boards: NDArray[Any]  # one for each level, the root first
    levels: NDArray[Any]
    moves: NDArray[Any]  # those of each level
    bound: NDArray[Any]  # one record
    failures: NDArray[Any]  # boards, each with the moves that it needs at least


def new_deepening(root: NDArray[Any], at_least: int, rows: int) -> Deepening:
    """Returns a search that starts by allowing `at_least` moves. `rows` is 2, 4, 8 and so on."""
    boards = np.empty(_DEEPEST, BOARD)
    boards[0] = root
    return Deepening(
        np.array([(at_least, _UNSTARTED)], _STATE),
        boards,
        np.empty(_DEEPEST, _LEVEL),
        np.empty((_DEEPEST, MAX_MOVES, 2), np.int64),
        np.zeros(1, BOUND),
        np.zeros(rows, _FAILURE),
    )


def path_of(search: Deepening) -> list[tuple[int, int]]:
    """Returns the moves of a search that has won, without the safe ones that follow each."""
    tried = search.levels["tried"][: search.state["depth"].item() + 1]
    return [tuple(search.moves[depth, count - 1].tolist()) for depth, count in enumerate(tried)]


@entry_point
def deepen(search: Deepening, known: int, positions: int) -> bool:
    """Goes on for some `positions`, or until no win can be shorter than `known` moves.

    Returns whether it has found a win, which is then a shortest. The root must not be won.
    """
    state, bound, root = search.state[0], search.bound[0], search.levels[0]
    if state.depth == _UNSTARTED:
        root.loose, root.first, root.second = start_bound(bound, search.boards[0])
        state.depth = _AT_THE_ROOT
    while positions and state.at_least < min(known, _DEEPEST - CARDS - 1):
        depth = state.depth
        if depth == _AT_THE_ROOT:
            links, left = Links(root.loose, root.first, root.second), state.at_least
        else:
            level = search.levels[depth]
            if level.tried == level.count:
                state.depth -= 1
                state.at_least += depth == 0
                continue
            card, onto = search.moves[depth, level.tried, 0], search.moves[depth, level.tried, 1]
            level.tried += 1
            search.boards[depth + 1] = search.boards[depth]
            play(search.boards[depth + 1], card, onto)
            home, left = search.boards[depth + 1].home, level.left - (onto != HOME)
            if home == ALL_CARDS and left >= 0:
                return True
            links = relink(Links(level.loose, level.first, level.second), card, onto, home)
        board = search.boards[depth + 1]
        if may_win(bound, links, left) and _note_try(search.failures, board, links, left):
            level = search.levels[depth + 1]
            level.loose, level.first, level.second = links
            level.left, level.tried = left, 0
            level.count = _list_choices(board, search.moves[depth + 1])
            state.depth += 1
            positions -= 1
        else:
            state.at_least += depth == _AT_THE_ROOT
    return False


@kernel
def forced_home(board: Board) -> int:
    """Returns the exposed cards that some shortest win sends home at once.

    Whatever could lie on one of them could go home instead, and so could whatever lies on that.
    """
    black, red = up_to_lowest_rank(~board.home & BLACK), up_to_lowest_rank(~board.home & RED)
    cards = BLACK & red << SUITS & black << 2 * SUITS | RED & black << SUITS & red << 2 * SUITS
    return cards & next_for_home(board) & (board.tops | board.cells)


@kernel
def _list_choices(board: Board, moves: Moves) -> int:
    """Fills `moves` with those that are worth trying, and returns how many there are."""
    forced = forced_home(board)
    if not forced:
        return list_moves(board, moves)
    moves[0, 0], moves[0, 1] = lowest_bit(forced), HOME
    return 1


@kernel
def _note_try(failures: NDArray[Any], board: Board, links: Links, left: int) -> bool:
    """Records that `board` is tried with `left` moves. Returns False if that has failed before.

    It counts as failed from the start, since the whole search ends if it does not fail.
    """
    # Each card has its own pattern in these for each place. In none, it is the base of a column.
    sets = (
        links.loose | links.first | board.home,
        links.loose | links.second | board.cells,
        board.home | board.cells,
    )
    # A board may be in either of two rows. A new one takes that of the smaller search.
    at = row_of(sets[0], sets[1], sets[2], len(failures))
    row, other = failures[at], failures[at ^ 1]
    if not _holds(row, sets) and (_holds(other, sets) or other.needs < row.needs):
        row = other
    if _holds(row, sets) and row.needs > left:
        return False
    row.first, row.second, row.third = sets
    row.needs = left + 1
    return True


@kernel
def _holds(row: Any, sets: tuple[int, int, int]) -> bool:
    return (row.first, row.second, row.third) == sets
