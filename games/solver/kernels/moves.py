"""Every legal move of a board. A proof that a position is lost rests on none being left out."""

from typing import Any

from numpy.typing import NDArray

from games.engine.piles import COLUMN_NAMES
from games.solver.kernels.board import (
    CARDS,
    CELL,
    HOLDERS,
    HOME,
    SUITS,
    TABLE,
    Board,
    empty_cells,
    empty_columns,
    next_for_home,
)
from games.solver.kernels.jit import kernel, lowest_bit

_MOST_COLUMNS = len(COLUMN_NAMES)
# Four cards can go home, each top can go to a cell and take two cards, and any card might go to an
# empty column.
MAX_MOVES = SUITS + 3 * _MOST_COLUMNS + CARDS

Moves = NDArray[Any]  # a row for each move: the card, and what it goes onto


@kernel
def list_moves(board: Board, moves: Moves) -> int:
    """Fills `moves` from the start, and returns how many there are."""
    cells, columns = empty_cells(board), empty_columns(board)
    longest = (cells + 1) << columns
    count = 0
    if cells:
        count = _add_each(moves, count, board.tops, CELL)
    if columns:
        # The destination is no help in moving the run, and moving a whole column changes nothing.
        heads = _run_heads(board, longest // 2, False)
        count = _add_each(moves, count, heads | board.cells, TABLE)
    movable = _run_heads(board, longest, True) | board.cells
    while movable:
        card = lowest_bit(movable)
        movable &= movable - 1
        holders = HOLDERS[card] & board.tops
        while holders:
            moves[count, 0], moves[count, 1] = card, lowest_bit(holders)
            holders &= holders - 1
            count += 1
    return _add_each(moves, count, next_for_home(board) & (board.tops | board.cells), HOME)


@kernel
def _run_heads(board: Board, longest: int, whole_columns: bool) -> int:
    """Returns the cards in the columns that head a run of at most `longest`."""
    heads, tops = 0, board.tops
    while tops:
        card = lowest_bit(tops)
        tops &= tops - 1
        for _ in range(longest):
            below = board.under[card]
            if whole_columns or below != TABLE:
                heads |= 1 << card
            if not HOLDERS[card] >> below & 1:
                break
            card = below
    return heads


@kernel
def _add_each(moves: Moves, count: int, cards: int, onto: int) -> int:
    """Adds a move to `onto` for each of `cards`, and returns the new count."""
    while cards:
        moves[count, 0], moves[count, 1] = lowest_bit(cards), onto
        cards &= cards - 1
        count += 1
    return count
