"""What a line of moves amounts to."""

from collections.abc import Iterator

from games.engine.autoplay import finishing_line
from games.engine.moves import Line, Move
from games.engine.piles import COLUMN_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import max_run, moving_cards, play, positions_along
from modes.puzzles.finding.found import Theme

_LEAST_RUN = 2


def until_finishable(position: Position, line: Line) -> Line:
    """Returns the line up to where Auto-finish first becomes possible."""
    along = enumerate(positions_along(position, line))
    finishable = (index for index, reached in along if finishing_line(reached) is not None)
    return line[: next(finishable, None)]


def opening(line: Line, moves: int) -> Line:
    """Returns the line's first `moves`, not counting moves home, and the moves home that follow."""
    starts = [index for index, move in enumerate(line) if move.target != HOME]
    return line[: starts[moves]] if len(starts) > moves else line


def themes_along(position: Position, line: Line) -> set[Theme]:
    """Returns the themes that the line's moves show."""
    themes, emptied = set(), set()
    for before, move in steps(position, line):
        if move.target in COLUMN_NAMES:
            is_empty = not before.pile(move.target)
            if is_empty and move.target in emptied:
                themes.add(Theme.EMPTY_COLUMN)
            length = len(moving_cards(before, move))
            if _LEAST_RUN <= length == max_run(before, to_empty_column=is_empty):
                themes.add(Theme.RUN_LIMIT)
        if move.source in COLUMN_NAMES and not play(before, move).pile(move.source):
            emptied.add(move.source)
    return themes


def steps(position: Position, line: Line) -> Iterator[tuple[Position, Move]]:
    """Yields each move, with the position before it."""
    return zip(positions_along(position, line), line, strict=False)
