"""A game as plain text that imports to the same position."""

import textwrap

from games.engine.boards import format_board
from games.engine.moves import Line, format_line
from games.engine.position import Position
from games.engine.variants import STANDARD


def write_game(deal: int | None, start: Position, line: Line) -> str:
    """Returns the text of an export: the deal's number or its board, and then the moves."""
    heading = f"#{deal}" if deal else format_board(start)
    variant = [] if start.variant == STANDARD else [f"Variant: {start.variant}"]
    rows = [heading, *variant, "Dialect: explicit", *textwrap.wrap(format_line(line), width=60)]
    return "\n".join(rows) + "\n"
