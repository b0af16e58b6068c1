"""A board, written a column to a line or in rows as on screen."""

import re
from collections import Counter
from dataclasses import dataclass, field

from games.engine.cards import CARD_BY_CODE, DECK, SUITS, Card
from games.engine.deals import dealt_heights, lay_out
from games.engine.errors import (
    CardsMissing,
    CardsRepeated,
    CardsRepeatedAndMissing,
    OtherColumnCount,
    TooManyCells,
)
from games.engine.importing.text import TextLine
from games.engine.position import Column, Position
from games.engine.variants import STANDARD, Variant

_FOUNDATIONS = re.compile(r"found(?:ation)?s?\s*:(.*)", re.IGNORECASE)
_FREE_CELLS = re.compile(r"(?:free[ ,;\t]?cells|fc)\s*:(.*)", re.IGNORECASE)
_COLUMN_MARK = re.compile(r":|(?:10|[0-9])[:.)]")
# fc-solve prints each cell four characters wide, and leaves an empty one blank.
_PADDED_CELLS = re.compile(r"(?:  \w\w| 10\w| {4})+")


def has_board(lines: list[TextLine]) -> bool:
    """Many moves read as cards (2c, 4h), so it takes several cards that cannot be moves."""
    words = ((word, line) for line in lines if _is_mostly_cards(line) for word in line.words)
    plain_cards = sum(1 for word, line in words if _card(word) and not line.is_move(word.lower()))
    return plain_cards > 3 or any(_FOUNDATIONS.match(line.text) for line in lines)


def read_board(lines: list[TextLine]) -> tuple[Position, list[TextLine], list[TextLine]]:
    """The board, the title lines before it, and the text after it."""
    board, title, rest = _Board(lines[0].variant if lines else STANDARD), [], []
    for index, line in enumerate(lines):
        if match := _FOUNDATIONS.match(line.text):
            board.read_foundations(line._replace(text=match[1]))
        elif match := _FREE_CELLS.match(line.text):
            board.read_cells(line._replace(text=match[1]))
        elif line.text == ":":
            board.rows.append([])
            board.in_columns = True
        elif board.is_full or (board.rows and _is_only_moves(line)):
            rest = lines[index:]
            break
        elif not board.rows and not _is_mostly_cards(line):
            title.append(line)
        elif (left_over := board.read_row(line)).words:
            rest = [left_over, *lines[index + 1 :]]
            break
    return board.position(), title, rest


@dataclass
class _Board:
    variant: Variant
    rows: list[list[Card]] = field(default_factory=list)
    cells: dict[int, Card] = field(default_factory=dict)
    home: list[int] = field(default_factory=lambda: [0] * len(SUITS))
    placed: list[Card] = field(default_factory=list)
    in_columns: bool = False  # the text says so, by a colon or by cards that are elsewhere

    @property
    def is_full(self) -> bool:
        return len(self.placed) >= len(DECK)

    def read_foundations(self, line: TextLine) -> None:
        for word in line.words:
            suit, dash, rank = word.upper().partition("-")
            if word == "-" or (suit in tuple(SUITS) and rank == "0"):
                continue
            if not (top := _card(rank + suit if dash else word)):
                raise line.unreadable(word, "a foundation, such as H-5")
            self.home[top.suit] = top.rank
            self.placed += (Card(rank, top.suit) for rank in range(1, top.rank + 1))
            self.in_columns = True

    def read_cells(self, line: TextLine) -> None:
        words = line.words
        if _PADDED_CELLS.fullmatch(line.text):
            words = [cell.strip() or "-" for cell in re.findall("....", line.text)]
        if len(words) > self.variant.cells or self.cells:
            raise TooManyCells(
                line=line.number, cells=self.variant.cells, variant=str(self.variant)
            )
        for index, word in enumerate(words):
            if word.strip("-*"):
                self.cells[index] = self._place(line, word)
                self.in_columns = True

    def read_row(self, line: TextLine) -> TextLine:
        """Returns what is left of the line once all the cards are placed."""
        self.in_columns |= bool(_COLUMN_MARK.match(line.text))
        words = _card_words(line)
        self.rows.append([])
        for index, word in enumerate(words):
            if self.is_full and line.is_move(word.lower()):
                return line._replace(text=" ".join(words[index:]))
            self.rows[-1].append(self._place(line, word))
        return line._replace(text="")

    def position(self) -> Position:
        _require_one_deck(self.placed)
        cells = tuple(map(self.cells.get, range(self.variant.cells)))
        return Position(self._columns(), cells, tuple(self.home))

    def _columns(self) -> tuple[Column, ...]:
        lengths, expected = list(map(len, self.rows)), self.variant.columns
        found = len(lengths)
        if not self.in_columns and lengths and lengths == _screen_rows(lengths[0]):
            if (found := lengths[0]) == expected:
                return lay_out(self.placed, self.variant).columns
        elif found == expected or (found < expected and self._may_leave_out_empty_columns()):
            return tuple(map(tuple, self.rows)) + ((),) * (expected - found)
        raise OtherColumnCount(variant=str(self.variant), expected=expected, columns=found)

    def _may_leave_out_empty_columns(self) -> bool:
        """Not where it could as well be a board of another variant."""
        lengths = list(map(len, self.rows))
        is_an_opening = lengths and lengths == dealt_heights(len(lengths))
        return self.in_columns and self.variant.columns == STANDARD.columns and not is_an_opening

    def _place(self, line: TextLine, word: str) -> Card:
        if not (card := _card(word)):
            raise line.unreadable(word, "a card, such as 7H or 10S")
        self.placed.append(card)
        return card


def _screen_rows(width: int) -> list[int]:
    """How many cards each row of a deal has."""
    return [len(DECK[first : first + width]) for first in range(0, len(DECK), width)]


def _require_one_deck(cards: list[Card]) -> None:
    counts = Counter(cards)
    repeated = _list([card for card in DECK if counts[card] > 1])
    missing = _list([card for card in DECK if not counts[card]])
    if repeated and missing:
        raise CardsRepeatedAndMissing(repeated=repeated, missing=missing)
    if repeated:
        raise CardsRepeated(repeated=repeated)
    if missing:
        raise CardsMissing(missing=missing)


def _list(cards: list[Card]) -> str:
    if len(cards) == 1:
        return f"{cards[0]} (the {cards[0].name})"
    return " ".join(map(str, cards))


def _card(word: str) -> Card | None:
    return CARD_BY_CODE.get(word.upper().replace("10", "T"))


def _card_words(line: TextLine) -> list[str]:
    mark = _COLUMN_MARK.match(line.text)
    return line._replace(text=line.text[mark.end() if mark else 0 :]).words


def _is_mostly_cards(line: TextLine) -> bool:
    words = _card_words(line)
    return 2 * sum(1 for word in words if _card(word)) > len(words)


def _is_only_moves(line: TextLine) -> bool:
    """Whether the moves have begun although the board is short of a card."""
    words = line.words
    return all(line.is_move(word.lower()) for word in words) and not all(map(_card, words))
