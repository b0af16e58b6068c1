"""Where an imported game starts: at a board, or at the deal that its heading names."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from core.refusals import Refusal
from games.engine.deals import numbered_deal, parse_deal_number
from games.engine.errors import (
    DealMissing,
    DealOrMove,
    NoDealOrBoard,
    NoSuchDeal,
    PySolNumber,
    SeveralDeals,
    UnreadableText,
    UnreadInTitle,
    VariantInTitle,
)
from games.engine.importing.board import has_board, read_board
from games.engine.importing.heading import Heading, Sign, find_headings, is_moves
from games.engine.importing.text import TextLine, require_decoded
from games.engine.importing.titles import find_cards_or_moves, find_other_variant
from games.engine.position import Position

_LAST_SHARED_WITH_PYSOL = 32_000
_MOST_TRIED = 4  # numbers in one heading
_LONGEST_TRIED = 20_000  # characters, since each try reads every move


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
        with suppress(NoSuchDeal):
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


def _doubt_about(heading: Heading, lines: list[TextLine]) -> UnreadableText | None:
    """Returns a refusal if the heading's one number may not be the whole story."""
    read = {line.number for line in heading.moves_in(lines)} - {heading.line.number}
    title = [line for line in lines if line.number not in read]
    text = " ".join(line.plain for line in title)
    # PySol puts "ms" before a larger number that is Microsoft's.
    is_large = heading.digits.isdigit() and int(heading.digits[:20]) > _LAST_SHARED_WITH_PYSOL
    if is_large and "pysol" in text and f"ms{heading.digits}" not in text:
        return PySolNumber(number=heading.digits[:24], last=_LAST_SHARED_WITH_PYSOL)
    return _unread_in(title, heading.digits, heading)


def _unread_in(
    title: list[TextLine], deal: str, heading: Heading | None = None
) -> UnreadableText | None:
    """Returns a refusal if the title holds what could be cards, moves or another variant."""
    for line in title:
        moves = heading.moves_beside if heading and line is heading.line else []
        if text := find_cards_or_moves(line, [deal, *moves]):
            return line.unreadable(text, UnreadInTitle)
        if text := find_other_variant(line):
            return line.unreadable(text, VariantInTitle)
    return None


def _why_no_deal(headings: list[Heading], lines: list[TextLine]) -> NoDealOrBoard:
    """Returns the refusal that best explains why no deal was found."""
    if headings and headings[0].sign is not Sign.LIKE_A_MOVE:
        return SeveralDeals(first=headings[0].digits[:20], second=headings[1].digits[:20])
    if headings and headings[0].line.plain == headings[0].digits:
        return DealOrMove(line=headings[0].line.number, number=headings[0].digits)
    first = headings[0].line if headings else next(filter(is_moves, lines), None)
    if first:
        return DealMissing(line=first.number)
    return NoDealOrBoard()


def _titled_deal(title: list[TextLine], position: Position) -> int | None:
    """Returns the number in a board's title, if the board really is that deal."""
    for heading in find_headings(title)[:_MOST_TRIED]:
        with suppress(NoSuchDeal):
            deal = parse_deal_number(heading.digits)
            if numbered_deal(deal, position.variant) == position:
                return deal
    return None
