"""What Freecell Solver prints: moves in prose or in notation, with or without boards between."""

import re
from dataclasses import dataclass, field

from games.engine.errors import NotAPile
from games.engine.importing.board import is_only_moves
from games.engine.importing.notation import respelt
from games.engine.importing.text import TextLine
from games.engine.moves import Move, is_move
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME

_PROSE = re.compile(
    r"move (?:a card|(?P<cards>[1-9]|1[0-3]) cards?) "
    r"from (?P<source>(?:stack|freecell) [0-9]{1,2}) "
    r"to (?P<target>(?:stack|freecell) [0-9]{1,2}|the foundations)\.?"
)
_NOTATION = re.compile(r"move: ?(\w+)")
# With -p, and without it: there the cells come first, on the same line.
_TOP_OF_A_BOARD = re.compile(r"foundations ?:|(?:\w+ ){0,7}h-\w+ c-\w+ d-\w+ s-\w+$")
_PILES = {  # counted from 0
    **{f"stack {index}": name for index, name in enumerate(COLUMN_NAMES)},
    **{f"freecell {index}": name for index, name in enumerate(CELL_NAMES)},
    "the foundations": HOME,
}


@dataclass
class Output:
    above: list[TextLine] = field(default_factory=list)  # a title, a deal or a board
    first_board: list[TextLine] = field(default_factory=list)  # before any move
    last_board: list[TextLine] = field(default_factory=list)  # after every move
    moves: list[TextLine] = field(default_factory=list)
    stray: list[TextLine] = field(default_factory=list)


def take_apart(lines: list[TextLine]) -> Output | None:
    """None unless it has a move on each line, or a series of boards."""
    output = Output()
    current, boards = output.above, 0
    for line in lines:
        if _is_a_move(line):
            output.moves.append(line)
            output.last_board = []
            current = output.stray
            continue
        text = line.plain
        if (text.startswith("move ") or is_only_moves(line)) and (output.moves or boards):
            current = output.stray  # a move in another form must not pass for a part of a board
        elif _TOP_OF_A_BOARD.match(text):
            current = output.last_board = []
            if not (output.moves or boards):
                output.first_board = current
            boards += 1
        current.append(line)
    return output if output.moves or boards > 2 else None


def in_notation(line: TextLine) -> str:
    """The move on one of `Output.moves`."""
    if written := _NOTATION.fullmatch(line.plain):
        return respelt(written[1], line.variant)
    prose = _PROSE.fullmatch(line.plain)
    assert prose
    for pile in prose.group("source", "target"):
        if pile not in _PILES:
            raise line.unreadable(pile, NotAPile)
    return str(Move(_PILES[prose["source"]], _PILES[prose["target"]], int(prose["cards"] or 1)))


def _is_a_move(line: TextLine) -> bool:
    if written := _NOTATION.fullmatch(line.plain):
        return is_move(respelt(written[1], line.variant))
    return _PROSE.fullmatch(line.plain) is not None
