"""Which moves are legal, and what they do."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate

from games.engine import errors
from games.engine.cards import KING, Card
from games.engine.moves import Move
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Column, Position


def max_run(position: Position, *, to_empty_column: bool = False) -> int:
    """Returns the most cards that can move as a unit. An empty destination is no help in that."""
    spare_columns = position.empty_columns - to_empty_column
    return min((position.empty_cells + 1) << spare_columns, KING)


def run_length(pile: Column) -> int:
    """Returns how many cards at the exposed end of `pile` are in order."""
    length = min(len(pile), 1)
    while length < len(pile) and pile[-length].fits_on(pile[-length - 1]):
        length += 1
    return length


def require_piles(position: Position, move: Move) -> None:
    """Raises `NoSuchPile` if the move names a pile that this variant lacks."""
    for name in (move.source, move.target):
        if not position.has_pile(name):
            raise errors.NoSuchPile(
                pile=name, columns=len(position.columns), cells=len(position.cells)
            )


def moving_cards(position: Position, move: Move) -> Column:
    """Returns the cards that `move` carries, buried card first, or raises `IllegalMove`."""
    require_piles(position, move)
    source = position.pile(move.source)
    if not source:
        raise errors.EmptySource(pile=move.source)
    if move.source == move.target:
        raise errors.AlreadyThere(card=str(source[-1]), pile=move.target)
    if move.target in COLUMN_NAMES:
        return _run_for_column(position, move, source)
    if move.cards > 1:
        raise errors.OneCardOnly(pile=move.target)
    card = source[-1]
    if move.target == HOME:
        if not position.fits_home(card):
            needed = Card(position.foundations[card.suit] + 1, card.suit)
            raise errors.NotNextHome(card=str(card), needed=str(needed))
    elif position.pile(move.target):
        raise errors.CellTaken(pile=move.target)
    return (card,)


def play(position: Position, move: Move) -> Position:
    """Returns the position after `move`. Raises `IllegalMove` with the reason."""
    cards = moving_cards(position, move)
    columns, cells = list(position.columns), list(position.cells)
    foundations = list(position.foundations)
    if move.source in COLUMN_NAMES:
        index = COLUMN_NAMES.index(move.source)
        columns[index] = columns[index][: -len(cards)]
    else:
        cells[CELL_NAMES.index(move.source)] = None
    if move.target == HOME:
        foundations[cards[0].suit] += 1
    elif move.target in COLUMN_NAMES:
        columns[COLUMN_NAMES.index(move.target)] += cards
    else:
        cells[CELL_NAMES.index(move.target)] = cards[0]
    return Position(tuple(columns), tuple(cells), tuple(foundations))


def play_line(position: Position, line: Iterable[Move]) -> Position:
    return reduce(play, line, position)


def positions_along(start: Position, line: Iterable[Move]) -> list[Position]:
    """Returns the start, and the position after each move."""
    return list(accumulate(line, play, initial=start))


def as_written(position: Position, move: Move) -> Move:
    """Returns a legal move as it is stored: with a count only if it goes to an empty column."""
    return move._replace(cards=1) if move.cards > 1 and position.pile(move.target) else move


def legal_moves(position: Position) -> list[Move]:
    """Returns every distinct legal move.

    Only the first empty cell and the first empty column are offered, since the others are as good.
    Moves that change nothing (cell to cell, a whole column to an empty one) are left out.
    """
    cell = CELL_NAMES[position.cells.index(None)] if position.empty_cells else None
    moves = []
    for source, card in position.exposed_cards():
        if position.fits_home(card):
            moves.append(Move(source, HOME))
        moves.extend(_moves_to_columns(position, source))
        if cell and source in COLUMN_NAMES:
            moves.append(Move(source, cell))
    return moves


def _moves_to_columns(position: Position, source: str) -> Iterator[Move]:
    """Yields the legal moves from one pile onto a card, or to the first empty column."""
    pile = position.pile(source)
    in_order = run_length(pile)
    longest = min(in_order, max_run(position))
    for target, column in zip(COLUMN_NAMES, position.columns, strict=False):
        if column and target != source:
            length = column[-1].rank - pile[-1].rank
            if 1 <= length <= longest and pile[-length].fits_on(column[-1]):
                yield Move(source, target)
    if position.empty_columns:
        target = COLUMN_NAMES[position.columns.index(())]
        for length in range(1, min(in_order, max_run(position, to_empty_column=True)) + 1):
            if source in CELL_NAMES or length < len(pile):
                yield Move(source, target, length)


def _run_for_column(position: Position, move: Move, source: Column) -> Column:
    """Returns the cards that a move to a column carries, or raises `IllegalMove`."""
    target = position.pile(move.target)
    in_order = run_length(source)
    if target:
        length = target[-1].rank - source[-1].rank
        if not (1 <= length <= in_order and source[-length].fits_on(target[-1])):
            if in_order > 1:
                raise errors.RunDoesNotFit(under=str(target[-1]))
            raise errors.CardDoesNotFit(card=str(source[-1]), under=str(target[-1]))
        if move.cards not in (1, length):
            raise errors.WrongCount(under=str(target[-1]), fitting=length, asked=move.cards)
    else:
        length = move.cards
        if length > in_order:
            raise errors.NoSuchRun(asked=length, pile=move.source, longest=in_order)
    limit = max_run(position, to_empty_column=not target)
    if length > limit:
        cells, columns = position.empty_cells, position.empty_columns
        if target:
            raise errors.RunTooLong(length=length, cells=cells, columns=columns, limit=limit)
        raise errors.RunTooLongForEmptyColumn(
            length=length, cells=cells, columns=columns - 1, limit=limit
        )
    return source[-length:]
