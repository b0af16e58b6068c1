"""Moves by what they do to the cards and what they are for, whichever piles they happen to use."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from core.words import gettext as _
from core.words import gettext_noop, in_english
from games.engine.cards import Card
from games.engine.moves import Line, Move
from games.engine.names import card_name, pile_name
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, moving_cards, play, positions_along

_LOOK_AHEAD = 8  # moves; a purpose further off would not look like one


class Place(Enum):
    FOUNDATION = auto()
    CELL = auto()
    EMPTY_COLUMN = auto()


class Aim(NamedTuple):
    """A move as a card and where it goes, with no pile named."""

    card: Card  # that heads what is moved
    onto: Card | Place

    def __str__(self) -> str:
        """Names the move, to stand alone or after a label."""
        match self.onto:
            case Place.FOUNDATION:
                # Translators: Names a move, alone or after a colon: the card goes home.
                return self._fill(_("{card:the} home"))
            case Place.CELL:
                # Translators: Names a move, alone or after a colon.
                return self._fill(_("{card:the} to a free cell"))
            case Place.EMPTY_COLUMN:
                # Translators: Names a move, alone or after a colon.
                return self._fill(_("{card:the} to an empty column"))
        # Translators: Names a move, alone or after a colon. {under} is a card too.
        return self._fill(_("{card:the} onto {under:the}"))

    def instruction(self, *, with_run: bool = False) -> str:
        """Returns the sentence that tells a player to make the move."""
        match self.onto:
            case Place.FOUNDATION:
                return self._fill(_("Move {card:the} home."))
            case Place.CELL:
                return self._fill(_("Move {card:the} to a free cell."))
            case Place.EMPTY_COLUMN if with_run:
                return self._fill(_("Move {card:the} to an empty column, with its run."))
            case Place.EMPTY_COLUMN:
                return self._fill(_("Move {card:the} to an empty column."))
        if with_run:
            return self._fill(_("Move {card:the} onto {under:the}, with its run."))
        return self._fill(_("Move {card:the} onto {under:the}."))

    def _fill(self, text: str) -> str:
        under = card_name(self.onto) if isinstance(self.onto, Card) else None
        return text.format(card=card_name(self.card), under=under)


class Purpose(NamedTuple):
    """What a move is for. As text it is a sentence, such as "It frees the Ace of clubs."."""

    wording: str  # marked with `gettext_noop`
    card: Card | None = None
    pile: str | None = None

    def __str__(self) -> str:
        card, pile = self.card and card_name(self.card), self.pile and pile_name(self.pile)
        return _(self.wording).format(card=card, pile=pile)

    @property
    def phrase(self) -> str:
        """Returns the API's `purpose`, which is always English: "frees the Ace of clubs"."""
        with in_english():
            return str(self).removeprefix("It ").removesuffix(".")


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


def purpose(position: Position, line: Line) -> Purpose:
    """Returns what the line's first move is for, true of what the line goes on to do."""
    move = line[0]
    moved, after = moving_cards(position, move), play(position, move)
    left = after.pile(move.source)
    if left and after.fits_home(left[-1]):
        # Translators: "It" is a move that has just been named. The card can then go home.
        return Purpose(gettext_noop("It frees {card:the}."), left[-1])
    if move.source in CELL_NAMES:
        # Translators: "It" is a move that has just been named.
        return Purpose(gettext_noop("It clears a free cell."))
    if not left:
        # Translators: "It" is a move that has just been named. The pile is a column.
        return Purpose(gettext_noop("It empties {pile:the}."), pile=move.source)
    coming = aims_of(after, line[1 : 1 + _LOOK_AHEAD])
    for card, onto in coming:
        if onto is Place.FOUNDATION and card in left:
            # Translators: "It" is a move, which takes off one of the cards that cover this one.
            return Purpose(gettext_noop("It digs towards {card:the}."), card)
    for card, onto in coming:
        if onto in (moved[-1], left[-1]):
            # Translators: "It" is a move that has just been named.
            return Purpose(gettext_noop("It makes a place for {card:the}."), card)
    if move.target in COLUMN_NAMES and position.pile(move.target):
        # Translators: "It" is a move that has just been named.
        return Purpose(gettext_noop("It builds a run and uncovers {card:the}."), left[-1])
    # Translators: "It" is a move that has just been named.
    return Purpose(gettext_noop("It uncovers {card:the}."), left[-1])
