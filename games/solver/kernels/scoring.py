"""A guess at how far a board is from a win: a weighted count of its faults. Lower is better.

A move changes the faults of few cards, so it is scored from the survey of the board before it.
"""

from typing import NamedTuple

from games.solver.kernels.board import (
    ACES,
    ALL_CARDS,
    BLACK,
    CARDS,
    CELL,
    CLUBS,
    HOME,
    RED,
    SUITS,
    TABLE,
    Board,
    next_for_home,
)
from games.solver.kernels.jit import count_bits, kernel, lowest_bit
from games.solver.kernels.survey import HIGHER, Survey

ROOMY = 4  # empty cells and columns
_KING = CARDS // SUITS - 1
_NO_CARD = HOME  # it has no bit in any set

# For each binary digit of a rank, the cards that have it.
_RANK_DIGITS = tuple(
    sum(1 << card for card in range(CARDS) if card // SUITS >> digit & 1) for digit in range(4)
)


class Weights(NamedTuple):
    """The cost of each fault. A card is loose if it lies on a card that it does not fit."""

    in_play: int  # a card that is not home
    loose: int
    loose_rank: int  # each rank of a loose card
    unwelcome: int  # a loose card that fits on the top of no column
    blocker: int  # a card somewhere above one of lower rank
    loose_blocker: int
    suit_blocker: int  # a card somewhere above a lower one of its suit: it cannot go straight home
    loose_suit_blocker: int
    over_holder: int  # a loose card above one that it could lie on
    over_next: int  # a card above the next one that a foundation needs, once for each
    loose_over_next: int
    used_cell: int
    cell_rank: int  # each rank of a card in a cell
    used_column: int
    low_base: int  # each rank by which the card at the base of a column falls short of a King
    cramped: int  # the square of how far the empty cells and columns fall short of ROOMY
    repeat: int  # each time that a best-first search has already made the same move elsewhere


@kernel
def score_cards(board: Board, survey: Survey, weights: Weights) -> int:
    """Returns the score of the surveyed `board`, but for the part that `_score_room` adds."""
    return _score_cards_after(board, _NO_CARD, _NO_CARD, survey, weights)


@kernel
def score_after(board: Board, card: int, onto: int, survey: Survey, weights: Weights) -> int:
    """Returns the score of `board`, which is the surveyed one after a move and its safe moves."""
    loose = survey.loose & ~board.home & ~(1 << card)
    room = _score_room(board, board.tops, board.cells, loose, weights)
    return _score_cards_after(board, card, onto, survey, weights) + room


@kernel
def score_quiet_move(board: Board, card: int, onto: int, survey: Survey, weights: Weights) -> int:
    """Returns what to add to `score_cards` for a move on the surveyed `board` that sends none home.

    The sum equals `score_after`, for less work, and most moves are quiet.
    """
    head, below = 1 << card, board.under[card]
    run = survey.above[card] | head
    left, joined = survey.column[lowest_bit(run & survey.exposed)] & ~run, survey.column[onto]
    needed = next_for_home(board)
    freed, buried = count_bits(left & needed), count_bits(joined & needed)
    to_cells = head * ((below == CELL) != (onto == CELL))
    tops = board.tops ^ ((1 << below ^ 1 << onto) & ALL_CARDS) ^ to_cells
    loose_cost = _score_loose_card(card, survey, weights) + weights.loose_over_next * freed
    return (
        _score_room(board, tops, board.cells ^ to_cells, survey.loose & ~head, weights)
        + _score_place(card, onto, weights)
        - _score_place(card, below, weights)
        - loose_cost * (survey.loose >> card & 1)
        + weights.over_next * count_bits(run) * (buried - freed)
        + weights.blocker * _gain(run, survey.blockers, _outranking(joined))
        + weights.suit_blocker * _gain(run, survey.suit_blockers, later_in_suit(joined))
    )


@kernel
def _score_loose_card(card: int, survey: Survey, weights: Weights) -> int:
    """Returns what `card` costs for lying on a card that it does not fit."""
    return (
        weights.loose
        + weights.loose_rank * (card // SUITS)
        + weights.loose_blocker * (survey.blockers >> card & 1)
        + weights.loose_suit_blocker * (survey.suit_blockers >> card & 1)
        + weights.over_holder * (survey.over_holder >> card & 1)
    )


@kernel
def _score_place(card: int, place: int, weights: Weights) -> int:
    """Returns what `card` costs in a cell or at a column's base, and 0 anywhere else."""
    in_cell = weights.used_cell + weights.cell_rank * (card // SUITS)
    as_base = weights.used_column + weights.low_base * (_KING - card // SUITS)
    return in_cell * (place == CELL) + as_base * (place == TABLE)


@kernel
def _gain(cards: int, before: int, after: int) -> int:
    """Returns how many more of `cards` are in `after` than in `before`."""
    return count_bits(cards & after) - count_bits(cards & before)


@kernel
def _score_cards_after(board: Board, card: int, onto: int, survey: Survey, weights: Weights) -> int:
    """Returns the cost of the cards' faults once `card` has gone onto `onto`."""
    run, joined = survey.above[card] | 1 << card, survey.column[onto]
    in_play = ALL_CARDS & ~board.home
    stay, arrive = in_play & ~run, in_play & run
    loose = survey.loose & stay
    blockers = survey.blockers & stay | arrive & _outranking(joined)
    suit_blockers = survey.suit_blockers & stay | arrive & later_in_suit(joined)
    bases = survey.bases & stay & ~board.cells | arrive & (onto == TABLE) << card
    return (
        weights.in_play * count_bits(in_play)
        + weights.loose * count_bits(loose)
        + weights.loose_rank * _sum_of_ranks(loose)
        + weights.blocker * count_bits(blockers)
        + weights.loose_blocker * count_bits(loose & blockers)
        + weights.suit_blocker * count_bits(suit_blockers)
        + weights.loose_suit_blocker * count_bits(loose & suit_blockers)
        + weights.over_holder * count_bits(loose & survey.over_holder)
        + weights.used_cell * count_bits(board.cells)
        + weights.cell_rank * _sum_of_ranks(board.cells)
        + weights.used_column * count_bits(bases)
        + weights.low_base * (_KING * count_bits(bases) - _sum_of_ranks(bases))
        + _score_covers(in_play, run, joined, survey, weights)
    )


@kernel
def _score_covers(in_play: int, run: int, joined: int, survey: Survey, weights: Weights) -> int:
    """Returns the cost of the cards above those needed next, once `run` lies on `joined`."""
    covers = loose_covers = 0
    for suit in range(SUITS):
        needed = lowest_bit(in_play & CLUBS << suit | 1 << CARDS)
        cover = survey.above[needed] & in_play
        if not run >> needed & 1:
            cover = cover & ~run | in_play & run * (joined >> needed & 1)
        covers += count_bits(cover)
        loose_covers += count_bits(cover & survey.loose & ~run)
    return weights.over_next * covers + weights.loose_over_next * loose_covers


@kernel
def _score_room(board: Board, tops: int, cells: int, loose: int, weights: Weights) -> int:
    """Returns the part of the score for where cards can be put. Only `board`'s size is read."""
    cramp = max(ROOMY - (board.columns + board.cell_limit - count_bits(tops | cells)), 0)
    unwelcome = count_bits(loose & ~_fitting_on(tops))
    return weights.cramped * cramp * cramp + weights.unwelcome * unwelcome


@kernel
def _outranking(cards: int) -> int:
    """Returns the cards that outrank one of `cards`."""
    higher: int = HIGHER[lowest_bit(cards | 1 << CARDS)]
    return higher


@kernel
def _fitting_on(cards: int) -> int:
    """Returns the cards that could lie on one of `cards`."""
    lower = cards >> SUITS
    # Within a rank the bits run clubs, diamonds, hearts, spades.
    on_black, on_red = (lower | lower >> 3) & CLUBS, (lower >> 1 | lower >> 2) & CLUBS
    return on_black * (RED & ACES) | on_red * (BLACK & ACES)


@kernel
def later_in_suit(cards: int) -> int:
    """Returns the cards that outrank one of `cards` of their own suit."""
    later = cards << SUITS
    for ranks in (1, 2, 4, 8):
        later |= later << SUITS * ranks
    return later


@kernel
def _sum_of_ranks(cards: int) -> int:
    ones, twos, fours, eights = _RANK_DIGITS
    return (
        count_bits(cards & ones)
        + 2 * count_bits(cards & twos)
        + 4 * count_bits(cards & fours)
        + 8 * count_bits(cards & eights)
    )
