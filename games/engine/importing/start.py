"""Where an imported game starts: at a board, or at the deal that its heading names."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from games.engine.deals import numbered_deal, parse_deal_number
from games.engine.errors import (
    DealMissing,
    DealOrMove,
    NoDealOrBoard,
    NoSuchDeal,
    Refusal,
    SeveralDeals,
)
from games.engine.importing.board import has_board, read_board
from games.engine.importing.heading import Heading, Sign, find_deal, find_headings, is_moves
from games.engine.importing.text import TextLine, require_decoded
from games.engine.position import Position

_MOST_TRIED = 4  # numbers in one heading
_LONGEST_TRIED = 20_000  # characters, since each try reads every move


class Start(NamedTuple):
    deal: int | None
    position: Position
    rest: list[TextLine]


def find_start(lines: list[TextLine], is_won: Callable[[Start], bool]) -> Start:
    """Where the heading leaves doubt, a number is taken only if the moves win its deal."""
    if has_board(lines):
        position, title, rest = read_board(lines)
        return Start(_titled_deal(title, position), position, rest)
    if found := find_deal(lines):
        return Start(found[0], numbered_deal(found[0], lines[0].variant), found[1])
    headings = find_headings(lines)
    is_short = sum(len(line.text) for line in lines) <= _LONGEST_TRIED
    for heading in headings[:_MOST_TRIED] if is_short else ():
        with suppress(Refusal):
            deal = parse_deal_number(heading.digits)
            position = numbered_deal(deal, heading.line.variant)
            if is_won(start := Start(deal, position, heading.moves_in(lines))):
                return start
    require_decoded(lines)
    raise _why_no_deal(headings, lines)


def _why_no_deal(headings: list[Heading], lines: list[TextLine]) -> NoDealOrBoard:
    if headings and headings[0].sign is not Sign.LIKE_A_MOVE:
        return SeveralDeals(first=headings[0].digits[:20], second=headings[1].digits[:20])
    if headings and headings[0].line.plain == headings[0].digits:
        return DealOrMove(line=headings[0].line.number, number=headings[0].digits)
    if first := headings[0].line if headings else next(filter(is_moves, lines), None):
        return DealMissing(line=first.number)
    return NoDealOrBoard()


def _titled_deal(title: list[TextLine], position: Position) -> int | None:
    """The number in a board's title, if the board really is that deal."""
    for heading in find_headings(title)[:_MOST_TRIED]:
        with suppress(NoSuchDeal):
            deal = parse_deal_number(heading.digits)
            if numbered_deal(deal, position.variant) == position:
                return deal
    return None
