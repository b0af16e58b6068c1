"""Translation between the engine's positions and moves and the kernels' boards and steps."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import piles
from games.engine.autoplay import autoplay
from games.engine.cards import DECK
from games.engine.deals import check_deal_number
from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.rules import play
from games.engine.variants import STANDARD, Variant
from games.solver.kernels.board import ALL_CARDS, BOARD, CARDS, CELL, HOME, TABLE
from games.solver.kernels.dealing import deal_each

_INDEX = {card: index for index, card in enumerate(DECK)}


def encode(position: Position, cell_limit: int | None = None) -> NDArray[Any]:
    """Returns `position` as a record of type BOARD, with all its free cells or `cell_limit`."""
    under = [HOME] * CARDS
    tops = cells = in_columns = 0
    for column in filter(None, position.columns):
        below = TABLE
        for card in column:
            index = _INDEX[card]
            under[index], below = below, index
            in_columns |= 1 << index
        tops |= 1 << below
    for card in filter(None, position.cells):
        under[_INDEX[card]] = CELL
        cells |= 1 << _INDEX[card]
    home = ALL_CARDS & ~(in_columns | cells)
    limit = len(position.cells) if cell_limit is None else cell_limit
    return np.array((tops, cells, home, 0, under, limit, len(position.columns)), BOARD)


def encode_deals(numbers: Sequence[int], variant: Variant = STANDARD) -> NDArray[Any]:
    """Returns the deals with these `numbers`, after their safe moves, as an array of BOARD."""
    boards = np.zeros(len(numbers), BOARD)
    boards["columns"], boards["cell_limit"] = variant.columns, variant.cells
    deal_each(
        np.fromiter(map(check_deal_number, numbers), np.int64), boards, np.empty(CARDS, np.int64)
    )
    return boards


def replay(position: Position, path: Iterable[tuple[int, int]]) -> Line:
    """Returns the kernels' winning `path` as the engine plays it, with autoplay's moves.

    Raises unless every move is legal and the last one wins, so no fault in a kernel reaches a
    player as a wrong line.
    """
    line, position = autoplay(position)
    for card, onto in path:
        move = _name_move(position, card, onto)
        safe_moves, position = autoplay(play(position, move))
        line += (move, *safe_moves)
    if not position.is_won:
        raise ValueError("The solver's line does not win.")
    return line


def _name_move(position: Position, card: int, onto: int) -> Move:
    """Returns the engine's move that puts a card onto a card or a place."""
    source, cards = _locate(position, card)
    if onto == HOME:
        return Move(source, piles.HOME)
    if onto == CELL:
        return Move(source, piles.CELL_NAMES[position.cells.index(None)])
    if onto == TABLE:
        return Move(source, piles.COLUMN_NAMES[position.columns.index(())], cards)
    return Move(source, _locate(position, onto)[0])


def _locate(position: Position, index: int) -> tuple[str, int]:
    """Returns the pile that holds a card, and how many cards go with it, itself included."""
    card = DECK[index]
    for name, column in zip(piles.COLUMN_NAMES, position.columns, strict=False):
        if card in column:
            return name, len(column) - column.index(card)
    return piles.CELL_NAMES[position.cells.index(card)], 1
