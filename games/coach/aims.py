"""Moves by what they do to the cards and what they are for, whichever piles they happen to use."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.moves import Line, Move
from games.engine.names import card_name, pile_name
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, moving_cards, play, positions_along

_LOOK_AHEAD = 8  # moves; a purpose further off would not look like one


class Place(Enum):
    FOUNDATION = "home"
    CELL = "to a free cell"
    EMPTY_COLUMN = "to an empty column"


class Aim(NamedTuple):
    """A move as a card and where it goes, with no pile named."""

    card: Card  # that heads what is moved
    onto: Card | Place

    def __str__(self) -> str:
        where = (
            self.onto.value if isinstance(self.onto, Place) else f"onto the {card_name(self.onto)}"
        )
        return f"the {card_name(self.card)} {where}"


def aim_of(position: Position, move: Move) -> Aim:
    card = moving_cards(position, move)[0]
    if move.target == HOME:
        return Aim(card, Place.FOUNDATION)
    if move.target in CELL_NAMES:
        return Aim(card, Place.CELL)
    under = position.pile(move.target)
    return Aim(card, under[-1] if under else Place.EMPTY_COLUMN)


def aims_of(position: Position, line: Line) -> list[Aim]:
    return list(map(aim_of, positions_along(position, line), line))


def rest_of_win(position: Position, win: Line, move: Move) -> Line | None:
    """Returns what is left of `win` after `move`, if it makes that move too and can do so first."""
    aims, aim = aims_of(position, win), aim_of(position, move)
    if aim not in aims:
        return None
    aims.remove(aim)
    return _win_by(play(position, move), aims)


def _win_by(position: Position, aims: Iterable[Aim]) -> Line | None:
    """Returns the moves that carry out `aims` in order, or None unless they are legal and win."""
    line = []
    for aim in aims:
        move = _move_for(position, aim)
        if not move:
            return None
        line.append(move)
        position = play(position, move)
    return tuple(line) if position.is_won else None


def _move_for(position: Position, aim: Aim) -> Move | None:
    """Returns a legal move with this aim, if there is one."""
    of_its_pile = (move for move in legal_moves(position) if aim.card in position.pile(move.source))
    return next((move for move in of_its_pile if aim_of(position, move) == aim), None)


def purpose(position: Position, line: Line) -> str:
    """Returns a phrase such as "frees the Ace of clubs", true of what the line goes on to do."""
    move = line[0]
    moved, after = moving_cards(position, move), play(position, move)
    left = after.pile(move.source)
    if left and after.fits_home(left[-1]):
        return f"frees the {card_name(left[-1])}"
    if not left:
        return (
            "clears a free cell"
            if move.source in CELL_NAMES
            else f"empties {pile_name(move.source)}"
        )
    coming = aims_of(after, line[1 : 1 + _LOOK_AHEAD])
    for card, onto in coming:
        if onto is Place.FOUNDATION and card in left:
            return f"digs towards the {card_name(card)}"
    for card, onto in coming:
        if onto in (moved[-1], left[-1]):
            return f"makes a place for the {card_name(card)}"
    if move.target in COLUMN_NAMES and position.pile(move.target):
        return f"builds a run and uncovers the {card_name(left[-1])}"
    return f"uncovers the {card_name(left[-1])}"
