"""What Freecell Solver prints: moves in prose or in notation, with or without boards between."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.errors import IllegalMove, NotAPile
from games.engine.importing.board import is_only_moves
from games.engine.importing.text import TextLine
from games.engine.importing.words import respelt
from games.engine.moves import Line, Move, is_move
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import max_run, play, run_length

_MOST_TRIES = 20_000  # moves, in working out the lengths of runs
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
    """The lines of fc-solve's output, sorted into their parts."""

    above: list[TextLine] = field(default_factory=list)  # a title, a deal or a board
    first_board: list[TextLine] = field(default_factory=list)  # before any move
    last_board: list[TextLine] = field(default_factory=list)  # after every move
    moves: list[TextLine] = field(default_factory=list)
    stray: list[TextLine] = field(default_factory=list)


def take_apart(lines: list[TextLine]) -> Output | None:
    """Sorts the lines into parts. Returns None unless they hold fc-solve's moves or boards."""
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
    """Returns the move on one of `Output.moves`, in the engine's notation."""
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


def with_run_lengths(start: Position, moves: Sequence[Move], end: Position | None) -> Line | None:
    """Returns a legal reading of `moves` that wins or leads to `end`, if one is found.

    fc-solve's -sn does not say how many cards go to an empty column, so each count is tried.
    """
    # Each holds a position, how many moves led there, and the runs among them by index.
    untried: list[tuple[Position, int, dict[int, Move]]] = [(start, 0, {})]
    seen: set[tuple[Position, int]] = set()
    while untried and len(seen) < _MOST_TRIES:
        position, index, runs = untried.pop()
        if index == len(moves):
            if position.is_won or position == end:
                return tuple(runs.get(at, move) for at, move in enumerate(moves))
            continue
        for move in _readings(position, moves[index]):
            try:
                after = play(position, move)
            except IllegalMove:
                continue
            if (after, index) not in seen:
                seen.add((after, index))
                untried.append(
                    (after, index + 1, runs if move == moves[index] else runs | {index: move})
                )
    return None


def _readings(position: Position, move: Move) -> list[Move]:
    """Returns the move with each count of cards that it could mean, the longest first."""
    if not (position.has_pile(move.source) and position.has_pile(move.target)):
        return []
    if move.cards > 1 or move.target not in COLUMN_NAMES or position.pile(move.target):
        return [move]
    longest = min(run_length(position.pile(move.source)), max_run(position, to_empty_column=True))
    return [move._replace(cards=cards) for cards in range(longest, 0, -1)]
