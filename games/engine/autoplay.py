"""Sending cards home unasked: the safe ones, or all that fit."""

from collections.abc import Callable
from itertools import pairwise

from games.engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card
from games.engine.moves import Line, Move
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import play


def is_safe(position: Position, card: Card) -> bool:
    """Returns whether `card` can go home, and no card still in play could need to lie on it."""
    if not position.fits_home(card):
        return False
    first, second = (CLUBS, SPADES) if card.is_red else (DIAMONDS, HEARTS)
    home = position.foundations
    return card.rank <= 2 or min(home[first], home[second]) >= card.rank - 1


def autoplay(position: Position) -> tuple[Line, Position]:
    """Returns the safe moves to the foundations, and the position after them."""
    return _send_home(position, is_safe)


def autoplay_all(position: Position) -> tuple[Line, Position]:
    """Returns every move to the foundations, safe or not, and the position after them."""
    return _send_home(position, Position.fits_home)


def finishing_line(position: Position) -> Line | None:
    """Returns the moves to the foundations that win from here, or None if those alone cannot."""
    # A card on a lower one of its own suit must first move elsewhere. Most positions stop here.
    for column in position.columns:
        for under, over in pairwise(column):
            if under.suit == over.suit and under.rank < over.rank:
                return None
    line, end = autoplay_all(position)
    return line if end.is_won else None


def _send_home(position: Position, goes: Callable[[Position, Card], bool]) -> tuple[Line, Position]:
    """Sends home each exposed card that `goes`, until none does. Returns the moves and the end."""
    line: list[Move] = []
    while True:
        for source, card in position.exposed_cards():
            if goes(position, card):
                line.append(Move(source, HOME))
                position = play(position, line[-1])
                break
        else:
            return tuple(line), position
