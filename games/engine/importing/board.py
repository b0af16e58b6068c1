"""A board: its free cells, its foundations, and its lines of cards."""

import re
from collections import Counter
from dataclasses import dataclass, field

from core.words import in_english
from games.engine import errors
from games.engine.cards import DECK, SUITS, Card
from games.engine.importing.card_lines import (
    CardLine,
    Place,
    is_an_empty_column,
    is_blank,
    is_mostly_cards,
    read_label,
)
from games.engine.importing.layouts import read_columns
from games.engine.importing.text import TextLine
from games.engine.importing.words import in_letters, parse_card
from games.engine.position import Position
from games.engine.variants import STANDARD, Variant

_FOUNDATIONS = re.compile(r"(?:found(?:ation)?s?|home|aces)\s*:(.*)", re.IGNORECASE)
_FREE_CELLS = re.compile(r"(?:(?:free[ ,;\t]?)?cells?|fc)\s*:(.*)", re.IGNORECASE)
# fc-solve prints each cell four characters wide, and leaves an empty one blank.
_PADDED_CELLS = re.compile(r"(?:  \w\S| 10\S| {4})+")


def has_board(lines: list[TextLine]) -> bool:
    """Returns whether the lines hold a board.

    Many moves read as cards (2c, 4h), so it takes several cards that cannot be moves.
    """
    words = ((word, line) for line in lines if is_mostly_cards(line) for word in line.words)
    plain_cards = sum(
        1 for word, line in words if parse_card(word) and not line.is_move(word.lower())
    )
    return plain_cards > 3 or any(_FOUNDATIONS.match(line.text) for line in lines)


def read_board(lines: list[TextLine]) -> tuple[Position, list[TextLine], list[TextLine]]:
    """Returns the board, the title lines before it, and the text after it."""
    board, rest = _Board(lines[0].variant if lines else STANDARD), []
    for index, line in enumerate(lines):
        if match := _FOUNDATIONS.match(line.text):
            board.read_foundations(line._replace(text=match[1]))
        elif match := _FREE_CELLS.match(line.text):
            board.read_cells(line._replace(text=match[1]))
        elif is_an_empty_column(line):
            board.read_cards(line)
        elif board.is_full or (board.lines and is_only_moves(line)):
            rest = lines[index:]
            break
        elif not board.lines and not is_mostly_cards(line):
            board.title.append(line)
        else:
            left_over = board.read_cards(line)
            if left_over.words:
                rest = [left_over, *lines[index + 1 :]]
                break
    return board.position(), board.title, rest


def is_only_moves(line: TextLine) -> bool:
    """Returns whether every word is a move, and they are not all cards as well."""
    words = line.words
    return all(line.is_move(word.lower()) for word in words) and not all(map(parse_card, words))


@dataclass
class _Board:
    """A board that is being read, line by line."""

    variant: Variant
    title: list[TextLine] = field(default_factory=list)
    labelled: list[TextLine] = field(default_factory=list)  # those of the cells and foundations
    lines: list[CardLine] = field(default_factory=list)
    cells: dict[int, Card] = field(default_factory=dict)
    home: list[int] = field(default_factory=lambda: [0] * len(SUITS))
    placed: list[Card] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        return len(self.placed) >= len(DECK)

    def read_foundations(self, line: TextLine) -> None:
        self.labelled.append(line)
        for word in line.words:
            suit, dash, rank = in_letters(word).partition("-")
            if is_blank(word) or (suit in tuple(SUITS) and rank == "0"):
                continue
            top = parse_card(rank + suit if dash else word)
            if not top:
                raise line.unreadable(word, errors.NotAFoundation)
            self.home[top.suit] = top.rank
            self.placed += (Card(rank, top.suit) for rank in range(1, top.rank + 1))

    def read_cells(self, line: TextLine) -> None:
        self.labelled.append(line)
        words = line.words
        if _PADDED_CELLS.fullmatch(line.text):
            words = [cell.strip() or "-" for cell in re.findall("....", line.text)]
        if len(words) > self.variant.cells or self.cells:
            raise errors.TooManyCells(
                line=line.number, cells=self.variant.cells, variant=str(self.variant)
            )
        for index, word in enumerate(words):
            if not is_blank(word):
                self.cells[index] = self._place(line, word)

    def read_cards(self, line: TextLine) -> TextLine:
        """Reads a row or a column. Returns what is left of the line once all cards are placed."""
        label = read_label(line)
        words = line.find_words(label.length)
        above = self.lines[-1] if self.lines else None
        if (
            above
            and above.label.says_column
            and above.label.number
            and not (above.places or label.length)
        ):
            label = self.lines.pop().label  # it was on a line of its own
        places: list[Place] = []
        self.lines.append(CardLine(line, label, places))
        for match in words:
            word = match[0]
            if self.is_full and line.is_move(word.lower()):
                return line._replace(text=line.text[match.start() :])
            card = None if is_blank(word) else self._place(line, word)
            places.append(Place(match.start(), len(word), card))
        return line._replace(text="")

    def position(self) -> Position:
        _require_one_deck(self.placed)
        columns = read_columns(self.lines, self.title, self.labelled, self.variant)
        cells = tuple(map(self.cells.get, range(self.variant.cells)))
        return Position(columns, cells, tuple(self.home))

    def _place(self, line: TextLine, word: str) -> Card:
        """Reads a card, and counts it as placed."""
        card = parse_card(word)
        if not card:
            raise line.unreadable(word, errors.NotACard)
        self.placed.append(card)
        return card


def _require_one_deck(cards: list[Card]) -> None:
    """Raises a refusal that names any cards that are repeated or missing."""
    counts = Counter(cards)
    repeated = _list([card for card in DECK if counts[card] > 1])
    missing = _list([card for card in DECK if not counts[card]])
    if repeated and missing:
        raise errors.CardsRepeatedAndMissing(repeated=repeated, missing=missing)
    if repeated:
        raise errors.CardsRepeated(repeated=repeated)
    if missing:
        raise errors.CardsMissing(missing=missing)


def _list(cards: list[Card]) -> str:
    with in_english():  # a refusal's fields are the same in every language
        return errors.named_if_alone(" ".join(map(str, cards)))
