"""Where an imported game starts: at a board, or at the deal that its heading names.

Whatever is passed over as a title must hold no cards, moves or variant.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from core.refusals import Refusal
from games.engine import errors
from games.engine.deals import numbered_deal, parse_deal_number
from games.engine.importing.board import has_board, read_board
from games.engine.importing.heading import (
    Heading,
    Sign,
    find_headings,
    is_moves,
    without_other_numbers,
)
from games.engine.importing.text import TextLine, require_decoded
from games.engine.importing.words import (
    CARD_CHARACTERS,
    OTHER_COURT_LETTERS,
    SUIT_SYMBOLS,
    parse_card,
)
from games.engine.position import Position

_LAST_SHARED_WITH_PYSOL = 32_000
_MOST_TRIED = 4  # numbers in one heading
_LONGEST_TRIED = 20_000  # characters, since each try reads every move
_WORD = re.compile(rf"(?:[^\W_]|[{SUIT_SYMBOLS}{CARD_CHARACTERS}])+")
_RANK, _SUIT = r"(?:10|[2-9atjqk])", rf"[cdhs{SUIT_SYMBOLS}]"
_OTHER_COURT = rf"[{OTHER_COURT_LETTERS}][{SUIT_SYMBOLS}]|[{SUIT_SYMBOLS}][{OTHER_COURT_LETTERS}]"
# One or more moves or cards with no space between. Some programs write r for any free cell.
_PACKED = re.compile(
    rf"(?:[0-9a-g][0-9a-hr](?:v[1-9a-d])?)+"
    rf"|(?:{_RANK}{_SUIT}|{_SUIT}{_RANK}|{_OTHER_COURT}|[{CARD_CHARACTERS}])+",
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


class Start(NamedTuple):
    """The position that an import starts from, and the lines that are left for its moves."""

    deal: int | None
    position: Position
    rest: list[TextLine]


def find_start(lines: list[TextLine], is_won: Callable[[Start], bool]) -> Start:
    """Returns the board or the deal that the text starts from, or refuses.

    Where the heading leaves doubt, a start is taken only if the moves win from it.
    """
    is_short = sum(len(line.text) for line in lines) <= _LONGEST_TRIED

    def wins(start: Start) -> bool:
        with suppress(Refusal):
            return is_short and is_won(start)
        return False

    if has_board(lines):
        position, title, rest = read_board(lines)
        start = Start(_titled_deal(title, position), position, rest)
        doubt = _unread_in(title, str(start.deal))
        if doubt and not wins(start):
            raise doubt
        return start
    headings = find_headings(lines)
    is_clear = len(headings) == 1 and headings[0].sign is not Sign.LIKE_A_MOVE
    doubt = _doubt_about(headings[0], lines) if is_clear else None
    if is_clear and not doubt:
        return _at_deal(headings[0], lines)
    for heading in headings[:_MOST_TRIED]:
        with suppress(errors.NoSuchDeal):
            start = _at_deal(heading, lines)
            if wins(start):
                return start
    if doubt:
        raise doubt
    require_decoded(lines)
    raise _why_no_deal(headings, lines)


def _at_deal(heading: Heading, lines: list[TextLine]) -> Start:
    deal = parse_deal_number(heading.digits)
    return Start(deal, numbered_deal(deal, heading.line.variant), heading.moves_in(lines))


def _doubt_about(heading: Heading, lines: list[TextLine]) -> errors.UnreadableText | None:
    """Returns a refusal if the heading's one number may not be the whole story."""
    read = {line.number for line in heading.moves_in(lines)} - {heading.line.number}
    title = [line for line in lines if line.number not in read]
    text = " ".join(line.plain for line in title)
    # PySol puts "ms" before a larger number that is Microsoft's.
    is_large = heading.digits.isdigit() and int(heading.digits[:20]) > _LAST_SHARED_WITH_PYSOL
    if is_large and "pysol" in text and f"ms{heading.digits}" not in text:
        return errors.PySolNumber(number=heading.digits[:24], last=_LAST_SHARED_WITH_PYSOL)
    return _unread_in(title, heading.digits, heading)


def _unread_in(
    title: list[TextLine], deal: str, heading: Heading | None = None
) -> errors.UnreadableText | None:
    """Returns a refusal if the title holds what could be cards, moves or another variant."""
    for line in title:
        moves = heading.moves_beside if heading and line is heading.line else []
        if text := _find_cards_or_moves(line, [deal, *moves]):
            return line.unreadable(text, errors.UnreadInTitle)
        if text := _find_other_variant(line):
            return line.unreadable(text, errors.VariantInTitle)
    return None


def _why_no_deal(headings: list[Heading], lines: list[TextLine]) -> errors.NoDealOrBoard:
    """Returns the refusal that best explains why no deal was found."""
    if headings and headings[0].sign is not Sign.LIKE_A_MOVE:
        return errors.SeveralDeals(first=headings[0].digits[:20], second=headings[1].digits[:20])
    if headings and headings[0].line.plain == headings[0].digits:
        return errors.DealOrMove(line=headings[0].line.number, number=headings[0].digits)
    first = headings[0].line if headings else next(filter(is_moves, lines), None)
    if first:
        return errors.DealMissing(line=first.number)
    return errors.NoDealOrBoard()


def _titled_deal(title: list[TextLine], position: Position) -> int | None:
    """Returns the number in a board's title, if the board really is that deal."""
    for heading in find_headings(title)[:_MOST_TRIED]:
        with suppress(errors.NoSuchDeal):
            deal = parse_deal_number(heading.digits)
            if numbered_deal(deal, position.variant) == position:
                return deal
    return None


def _find_cards_or_moves(line: TextLine, already_read: list[str]) -> str | None:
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


def _find_other_variant(line: TextLine) -> str | None:
    """Returns words such as "two free cells" that do not fit the variant, if there are any."""
    for match in _COUNT_OF_PILES.finditer(line.text):
        word, variant = match["count"].lower(), line.variant
        count = _COUNTS.index(word) if word in _COUNTS else int(word)
        if count != (variant.cells if match["cells"] else variant.columns):
            return match[0]
    return None
