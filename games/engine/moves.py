"""Moves, and the explicit notation in which they are sent and stored."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.engine.errors import MalformedMove

_MOVE = re.compile(r"([0-9a-g])([0-9a-h])(?:v([1-9a-d]))?")


class Move(NamedTuple):
    source: str
    target: str
    # Written only for several cards going to an empty column. Onto a card, the ranks fix it.
    cards: int = 1

    def __str__(self) -> str:
        return self.source + self.target + (f"v{self.cards:x}" if self.cards > 1 else "")

    def __repr__(self) -> str:
        return f"<{self}>"


Line = tuple[Move, ...]


def is_move(text: str) -> bool:
    """Returns whether the text is written as a move, in some variant."""
    return _MOVE.fullmatch(text) is not None


@cache  # there are few moves, and every open game holds many
def parse_move(text: str) -> Move:
    """Reads one move. Whether it is legal is for the rules to say."""
    match = _MOVE.fullmatch(text)
    if not match:
        raise MalformedMove(text=text[:20])
    source, target, cards = match.groups("1")
    return Move(source, target, int(cards, 16))


def parse_line(text: str) -> Line:
    return tuple(map(parse_move, text.split()))


def format_line(line: Iterable[Move]) -> str:
    return " ".join(map(str, line))
