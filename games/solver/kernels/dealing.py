"""The engine's numbered deals as boards, for long ranges: dealing in Python costs half a search."""

from typing import Any

from numpy.typing import NDArray

from games.solver.kernels.board import CARDS, TABLE, Board, play_safe_moves
from games.solver.kernels.jit import entry_point, kernel

_MULTIPLIER, _INCREMENT, _STATE_MASK = 214013, 2531011, 2**32 - 1


@entry_point
def deal_each(numbers: NDArray[Any], boards: NDArray[Any], deck: NDArray[Any]) -> None:
    """Deals onto `boards`, blank but for their size, and plays safe moves. `deck` is scratch."""
    for index in range(len(numbers)):
        _shuffle(numbers[index], deck)
        _lay_out(deck, boards[index])
        play_safe_moves(boards[index])


@kernel
def _shuffle(number: int, deck: NDArray[Any]) -> None:
    """Shuffles `deck`, leaving the first card dealt at its end, and the last at its start."""
    for card in range(CARDS):
        deck[card] = card
    state = number
    for last in range(CARDS - 1, 0, -1):
        state = (_MULTIPLIER * state + _INCREMENT) & _STATE_MASK
        drawn = _draw(number, state >> 16) % (last + 1)
        deck[drawn], deck[last] = deck[last], deck[drawn]


@kernel
def _draw(number: int, bits: int) -> int:
    """Returns the random value that the deal takes from `bits`, as the engine's `draw` does."""
    if number < 2**31:
        return bits & 0x7FFF
    return bits | 0x8000 if number < 2**32 else bits + 1


@kernel
def _lay_out(deck: NDArray[Any], board: Board) -> None:
    columns = board.columns
    for index in range(CARDS):
        board.under[deck[index]] = deck[index + columns] if index + columns < CARDS else TABLE
    for index in range(columns):
        board.tops |= 1 << deck[index]
