"""Checking that what an import passes over as a title holds no cards, moves or variant."""

import re
from collections import Counter
from itertools import pairwise

from games.engine.importing.card_words import CARD_CHARACTERS, SUIT_SYMBOLS, parse_card
from games.engine.importing.heading import without_other_numbers
from games.engine.importing.text import TextLine

_WORD = re.compile(rf"(?:[^\W_]|[{SUIT_SYMBOLS}{CARD_CHARACTERS}])+")
_RANK, _SUIT = r"(?:10|[2-9atjqk])", rf"[cdhs{SUIT_SYMBOLS}]"
# One or more moves or cards with no space between. Some programs write r for any free cell.
_PACKED = re.compile(
    rf"(?:[0-9a-g][0-9a-hr](?:v[1-9a-d])?)+|(?:{_RANK}{_SUIT}|{_SUIT}{_RANK}|[{CARD_CHARACTERS}])+",
    re.IGNORECASE,
)
_PACKED_COLUMN_MOVES = re.compile(r"(?:[1-8]{2}){2,}")
_WITH_AN_ARROW = re.compile(
    r"\b(?:[0-9a-g] ?(?:-?>|→) ?[0-9a-h]|[0-9](?:-| to )[a-h]|[0-9]-[0-9][ ,]+[0-9a-g]-[0-9a-h])\b",
    re.IGNORECASE,
)
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT_OF_PILES = re.compile(
    rf"\b(?<!#)(?P<count>10|[0-9]|{'|'.join(_COUNTS)})[ -]"
    r"(?:(?P<cells>(?:free )?cells?|freecells)|columns)\b",
    re.IGNORECASE,
)


def find_cards_or_moves(line: TextLine, already_read: list[str]) -> str | None:
    """Returns the first text on the line that could be cards or moves and was not read.

    A word such as "as" or "82" could be either, but is more often neither, so it takes two.
    """
    text = without_other_numbers(line.text)
    read, words = Counter(already_read), []
    for word in _WORD.findall(text):
        read[word.lower()] -= 1
        if read[word.lower()] < 0:
            words.append(word)
    for word in words:
        is_plain = word.isalpha() or word.isdigit()
        if (_PACKED.fullmatch(word) and not is_plain) or _PACKED_COLUMN_MOVES.fullmatch(word):
            return str(word)
    for pair in pairwise(words):
        if all(map(parse_card, pair)) or all(line.is_move(word.lower()) for word in pair):
            return " ".join(pair)
    match = _WITH_AN_ARROW.search(text)
    return match[0] if match else None


def find_other_variant(line: TextLine) -> str | None:
    """Returns words such as "two free cells" that do not fit the variant, if there are any."""
    for match in _COUNT_OF_PILES.finditer(line.text):
        word, variant = match["count"].lower(), line.variant
        count = _COUNTS.index(word) if word in _COUNTS else int(word)
        if count != (variant.cells if match["cells"] else variant.columns):
            return match[0]
    return None
