"""A guess at how far a board is from a win: a weighted count of its faults. Lower is better."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from games.solver.kernels.board import (
    ALL_CARDS,
    BLACK,
    CARDS,
    HOLDERS,
    RED,
    SUITS,
    TABLE,
    Board,
    cards_where,
    empty_cells,
    empty_columns,
    next_for_home,
)
from games.solver.kernels.jit import count_bits, kernel, lowest_bit

_TAKERS = cards_where(lambda card, other: bool(HOLDERS[other] >> card & 1))
_HIGHER = cards_where(lambda card, other: other // SUITS > card // SUITS)
_LATER_IN_SUIT = cards_where(lambda card, other: other > card and other % SUITS == card % SUITS)


class Weights(NamedTuple):
    """The cost of each fault. A card is loose if it lies on a card that it does not fit."""

    in_play: int  # a card that is not home
    loose: int
    blocker: int  # a card somewhere above one of lower rank
    loose_blocker: int
    suit_blocker: int  # a card somewhere above a lower one of its suit: it cannot go straight home
    loose_suit_blocker: int
    over_next: int  # a card above the next one that a foundation needs, once for each
    loose_over_next: int
    inversion: int  # a loose card above one of lower rank, once for each
    over_holder: int  # a loose card above one that it could lie on
    used_cell: int
    cell_rank: int  # each rank of a card in a cell
    stranded: int  # a card in a cell that fits on no column
    used_column: int
    low_base: int  # each rank by which the card at the base of a column falls short of a King
    cramped: int  # the square of how far the empty cells and columns fall short of ROOMY
    lag: int  # each rank still to go home in the slowest suit of each colour


Columns = NDArray[Any]  # the score of each column, indexed by its top card

ROOMY = 4
_KING = CARDS // SUITS - 1


@kernel
def survey(board: Board, weights: Weights, columns: Columns) -> None:
    """Score each column of `board`, so that `score_after` need look only at those that change."""
    tops = board.tops
    while tops:
        top = lowest_bit(tops)
        tops &= tops - 1
        columns[top] = _score_column(board, top, weights)


@kernel
def score_after(board: Board, before: Board, card: int, weights: Weights, columns: Columns) -> int:
    """The score of `board`, reached by moving `card` on `before`, the board last surveyed."""
    unchanged = 0
    if board.home == before.home:
        unchanged = board.tops & before.tops & ~(1 << _top_of_run(before, card))
    total, tops = _score_overall(board, weights), board.tops & ~unchanged
    while unchanged:
        total += columns[lowest_bit(unchanged)]
        unchanged &= unchanged - 1
    while tops:
        total += _score_column(board, lowest_bit(tops), weights)
        tops &= tops - 1
    return total


@kernel
def _top_of_run(board: Board, head: int) -> int:
    """The exposed end of the run that begins with `head`."""
    card = head
    while not (board.tops | board.cells) >> card & 1:
        first = lowest_bit(_TAKERS[card])
        second = lowest_bit(_TAKERS[card] ^ 1 << first)
        card = first if board.under[first] == card else second
    return card


@kernel
def _score_overall(board: Board, weights: Weights) -> int:
    """The part of the score that belongs to no column."""
    cramp = max(ROOMY - empty_cells(board) - empty_columns(board), 0)
    in_play = ALL_CARDS & ~board.home
    return (
        weights.in_play * count_bits(in_play)
        + weights.cramped * cramp * cramp
        + weights.lag * (_ranks_to_go(in_play & RED) + _ranks_to_go(in_play & BLACK))
        + _score_cells(board, weights)
    )


@kernel
def _score_column(board: Board, top: int, weights: Weights) -> int:
    """The faults of one column. They depend on nothing else but the foundations."""
    needed = next_for_home(board)
    above = loose = blockers = suit_blockers = total = 0
    card = top
    while board.under[card] != TABLE:
        below = board.under[card]
        above |= 1 << card
        loose |= (~HOLDERS[card] >> below & 1) << card
        blockers |= above & _HIGHER[below]
        suit_blockers |= above & _LATER_IN_SUIT[below]
        total += weights.inversion * count_bits(loose & _HIGHER[below])
        total += weights.over_holder * count_bits(loose & _TAKERS[below])
        is_needed = needed >> below & 1
        total += is_needed * weights.over_next * count_bits(above)
        total += is_needed * weights.loose_over_next * count_bits(loose)
        card = below
    return (
        total
        + weights.used_column
        + weights.low_base * (_KING - card // SUITS)
        + weights.loose * count_bits(loose)
        + weights.blocker * count_bits(blockers)
        + weights.loose_blocker * count_bits(loose & blockers)
        + weights.suit_blocker * count_bits(suit_blockers)
        + weights.loose_suit_blocker * count_bits(loose & suit_blockers)
    )


@kernel
def _score_cells(board: Board, weights: Weights) -> int:
    total, cells = 0, board.cells
    while cells:
        card = lowest_bit(cells)
        cells &= cells - 1
        total += weights.used_cell + weights.cell_rank * (card // SUITS)
        total += weights.stranded * (HOLDERS[card] & board.tops == 0)
    return total


@kernel
def _ranks_to_go(cards: int) -> int:
    return _KING + 1 - lowest_bit(cards | 1 << CARDS) // SUITS
