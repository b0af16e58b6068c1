"""A position as the kernels see it.

A card is its index in the fresh deck: four times its rank (from 0) plus its suit. A set of cards
is an integer with a bit for each, so the same cards one rank higher are `cards << SUITS`.

A board records only what each card lies on: another card, the TABLE, a CELL or HOME. That has
three uses. Positions that differ in the order of their columns or cells are the same board. A
column can be of any height. And a move, even of a long run, changes one entry: it is the card at
the head of the run and what that card goes `onto`.
"""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.jit import count_bits, kernel, lowest_bit

CARDS, SUITS = 52, 4
TABLE, CELL, HOME = CARDS, CARDS + 1, CARDS + 2
PLACES = HOME + 1

ALL_CARDS = (1 << CARDS) - 1
ACES = 0xF
ACES_AND_TWOS = 0xFF
CLUBS = ALL_CARDS // ACES
BLACK = CLUBS * 0b1001
RED = CLUBS * 0b0110

BOARD = np.dtype(
    [
        ("tops", "i8"),
        ("cells", "i8"),
        ("home", "i8"),
        ("key", "i8"),
        ("under", "i1", CARDS),
        ("cell_limit", "i1"),
        ("columns", "i1"),
    ],
    align=True,
)


class Board(Protocol):
    """A record of type BOARD. The sets and the key follow from `under`, and are kept for speed."""

    tops: int  # the cards at the exposed ends of the columns
    cells: int  # the cards in free cells
    home: int  # the cards on the foundations
    key: int  # a hash, comparable among boards that descend from the same one
    under: NDArray[Any]  # for each card, what it lies on
    cell_limit: int  # how many free cells may be in use at once
    columns: int  # how many there are, empty or not


def cards_where(related: Callable[[int, int], bool]) -> NDArray[np.int64]:
    """Returns a table of the cards `related` to each card. TABLE, CELL and HOME have none."""
    table = np.zeros(PLACES, np.int64)
    for card in range(CARDS):
        table[card] = sum(1 << other for other in range(CARDS) if related(card, other))
    return table


def _fits(card: int, onto: int) -> bool:
    """Returns whether `card` may lie on `onto` in a column."""
    return card // SUITS + 1 == onto // SUITS and (RED >> card & 1) != (RED >> onto & 1)


HOLDERS = cards_where(_fits)  # the cards on which each card may lie
TAKERS = cards_where(lambda card, other: _fits(other, card))  # those that may lie on each card

# A board's key is the XOR of one of these for each card, so a move updates it in two steps.
_KEYS = np.random.default_rng(0).integers(1 << 63, size=(CARDS, PLACES))


@kernel
def next_for_home(board: Board) -> int:
    """Returns the lowest card of each suit that is still in play."""
    return (board.home << SUITS | ACES) & ~board.home & ALL_CARDS


@kernel
def safe_for_home(board: Board) -> int:
    """Returns the cards that go home by themselves as soon as they are exposed."""
    return next_for_home(board) & _unneeded(board)


@kernel
def empty_cells(board: Board) -> int:
    return board.cell_limit - count_bits(board.cells)


@kernel
def empty_columns(board: Board) -> int:
    return board.columns - count_bits(board.tops)


@kernel
def same_position(board: Board, other: Board) -> bool:
    """Compares two boards exactly, so that no proof rests on the luck of a hash."""
    if board.key != other.key:
        return False
    differences = 0
    for card in range(CARDS):
        differences |= board.under[card] ^ other.under[card]
    return differences == 0


@kernel
def play(board: Board, card: int, onto: int) -> None:
    """Makes a legal move in place, then the safe moves to the foundations."""
    _relocate(board, card, onto)
    play_safe_moves(board)


@kernel
def play_safe_moves(board: Board) -> None:
    while True:
        safe = safe_for_home(board) & (board.tops | board.cells)
        if not safe:
            return
        _relocate(board, lowest_bit(safe), HOME)


@kernel
def _relocate(board: Board, card: int, onto: int) -> None:
    """Puts `card` on `onto`, and updates the board's key and sets."""
    below = board.under[card]
    board.under[card] = onto
    board.key ^= _KEYS[card, below] ^ _KEYS[card, onto]
    _toggle(board, card, below)
    _toggle(board, card, onto)


@kernel
def _toggle(board: Board, card: int, place: int) -> None:
    """Updates the sets as `card` leaves `place` or arrives there, which flip the same bits."""
    # Without branches, which the processor would often guess wrong.
    board.tops ^= (place < CARDS) << place | (place > TABLE) << card
    board.cells ^= (place == CELL) << card
    board.home ^= (place == HOME) << card


@kernel
def _unneeded(board: Board) -> int:
    """Returns the cards that no card in play, Aces aside, could lie on."""
    in_play = ~board.home
    black = BLACK & up_to_lowest_rank(in_play & RED)
    red = RED & up_to_lowest_rank(in_play & BLACK)
    return black | red | ACES_AND_TWOS


@kernel
def up_to_lowest_rank(cards: int) -> int:
    """Returns every card that outranks none of `cards`."""
    rank = lowest_bit(cards | 1 << CARDS) // SUITS
    return (1 << SUITS * (rank + 1)) - 1
