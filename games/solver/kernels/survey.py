"""What lies above and beneath each card, as sets, so that scoring a move walks no column."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.board import CARDS, HOLDERS, PLACES, SUITS, TAKERS, Board, cards_where
from games.solver.kernels.jit import kernel, lowest_bit

HIGHER = cards_where(lambda card, other: other // SUITS > card // SUITS)
_LATER_IN_SUIT = cards_where(lambda card, other: other > card and other % SUITS == card % SUITS)

_SETS = ("exposed", "bases", "loose", "blockers", "suit_blockers", "over_holder")
SURVEY = np.dtype(
    [
        *((name, "i8") for name in _SETS),
        ("above", "i8", PLACES),
        ("column", "i8", PLACES),
        ("under", "i1", CARDS),
    ],
    align=True,
)


class Survey(Protocol):
    """A record of type SURVEY, at first all zeros. A card in a cell counts as a column of one."""

    exposed: int  # the top cards
    bases: int  # the bottom cards
    loose: int  # the cards that lie on a card that they do not fit
    blockers: int  # those somewhere above a card of lower rank
    suit_blockers: int  # those somewhere above a lower card of their suit
    over_holder: int  # those somewhere above a card that they could lie on
    above: NDArray[Any]  # for each card in play, the cards that cover it
    column: NDArray[Any]  # for each top card, its whole column; empty for TABLE, CELL and HOME
    under: NDArray[Any]  # as on the board surveyed


@kernel
def resurvey(survey: Survey, board: Board) -> None:
    """Makes `survey` describe `board`, walking only the columns that differ from the last one's."""
    exposed = board.tops | board.cells
    same = _unchanged_columns(survey, board)
    for card in range(CARDS):
        survey.under[card] = board.under[card]
    survey.exposed = exposed
    survey.bases &= same
    survey.loose &= same
    survey.blockers &= same
    survey.suit_blockers &= same
    survey.over_holder &= same
    tops = exposed & ~same
    while tops:
        _walk_column(survey, lowest_bit(tops))
        tops &= tops - 1


@kernel
def _unchanged_columns(survey: Survey, board: Board) -> int:
    """Returns the cards of the columns that `board` shares with the board last surveyed."""
    moved = same = 0
    for card in range(CARDS):
        moved |= (survey.under[card] != board.under[card]) << card
    tops = survey.exposed & (board.tops | board.cells)
    while tops:
        column = survey.column[lowest_bit(tops)]
        same |= column * (column & moved == 0)
        tops &= tops - 1
    return same


@kernel
def _walk_column(survey: Survey, top: int) -> None:
    """Adds to the survey the column that ends in the card `top`."""
    loose = blockers = suit_blockers = over_holder = 0
    card, above = top, 1 << top
    survey.above[top] = 0
    while survey.under[card] < CARDS:
        below = survey.under[card]
        survey.above[below] = above
        loose |= (~HOLDERS[card] >> below & 1) << card
        blockers |= above & HIGHER[below]
        suit_blockers |= above & _LATER_IN_SUIT[below]
        over_holder |= above & TAKERS[below]
        card, above = below, above | 1 << below
    survey.column[top] = above
    survey.bases |= 1 << card
    survey.loose |= loose
    survey.blockers |= blockers
    survey.suit_blockers |= suit_blockers
    survey.over_holder |= over_holder
