"""One line of a board: its label, and its cards with where each was written."""

import re
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.importing.text import TextLine
from games.engine.importing.words import looks_like_a_card

_NUMBER = r"1?[0-9](?!\w)"
_LABEL = re.compile(
    rf"""
    (?P<column>
        (?:column|col|c(?=\d\d?:)|cascade|stack|pile|tableau) [\s.\#_]{{0,2}} (?={_NUMBER})
        | (?:(?:column(?:\ [a-j])?|cascade|stack|pile|tableau(?=:.))\ ?)? (?=:)
    )?
    (?P<row> row [\s\#_]{{0,2}} (?={_NUMBER}) | row (?=:) )?
    (?: [(\[]? (?P<number>{_NUMBER}) (?:\ ?[:.)\]=]|(?=[\s,;|"]|$)) | : )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BLANK = re.compile(r"[-._*·]+|\[\]|\(?(?:empty|none)\)?", re.IGNORECASE)


class Label(NamedTuple):
    """The text before a line's cards: ":", "Column 3:", "Row 3", "3." or nothing."""

    length: int = 0
    number: int | None = None
    says_column: bool = False
    says_row: bool = False


class Place(NamedTuple):
    """A card, or a mark such as "--" where there is none."""

    start: int  # in its line's text
    width: int
    card: Card | None


class CardLine(NamedTuple):
    source: TextLine
    label: Label
    places: list[Place]

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(place.card for place in self.places if place.card)


def read_label(line: TextLine) -> Label:
    match = _LABEL.match(line.text)
    if not match:
        return Label()
    number = int(match["number"]) if match["number"] else None
    return Label(match.end(), number, match["column"] is not None, bool(match["row"]))


def is_blank(word: str) -> bool:
    """Returns whether the word marks a place with no card, as "--" does."""
    return _BLANK.fullmatch(word) is not None


def is_an_empty_column(line: TextLine) -> bool:
    """Returns whether the line is a column's label with no cards."""
    label = read_label(line)
    is_marked = label.says_column or line.text[: label.length].endswith(":")
    return is_marked and not _words_for_cards(line)


def is_mostly_cards(line: TextLine) -> bool:
    words = _words_for_cards(line)
    return 2 * sum(map(looks_like_a_card, words)) > len(words)


def _words_for_cards(line: TextLine) -> list[str]:
    """Returns the line's words, without its label and its blanks."""
    words = (match[0] for match in line.find_words(read_label(line).length))
    return [word for word in words if not is_blank(word)]
