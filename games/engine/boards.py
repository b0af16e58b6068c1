"""A position as text, in the form that is stored and that fc-solve reads, and a game's export."""

import textwrap
from collections.abc import Sequence

from games.engine.cards import CARD_BY_CODE, RANKS, SUITS
from games.engine.moves import Line, format_line
from games.engine.position import Position
from games.engine.variants import STANDARD

_FOUNDATION_RANKS = "0" + RANKS


def format_board(position: Position) -> str:
    home = zip(SUITS, position.foundations, strict=True)
    rows: list[Sequence[object]] = [
        ["Foundations:", *(f"{suit}-{_FOUNDATION_RANKS[rank]}" for suit, rank in home)],
        ["Freecells:", *(card or "-" for card in position.cells)],
        *((":", *column) for column in position.columns),
    ]
    return "\n".join(" ".join(map(str, row)) for row in rows)


def parse_board(text: str) -> Position:
    """Reads what `format_board` wrote. Text from people goes to `importing` instead."""
    home, cells, *columns = (line.split()[1:] for line in text.splitlines())
    return Position(
        columns=tuple(tuple(CARD_BY_CODE[code] for code in column) for column in columns),
        cells=tuple(CARD_BY_CODE.get(code) for code in cells),
        foundations=tuple(_FOUNDATION_RANKS.index(entry[-1]) for entry in home),
    )


def write_game(deal: int | None, start: Position, line: Line) -> str:
    """Returns the text of an export: the deal's number or its board, and then the moves."""
    heading = f"#{deal}" if deal else format_board(start)
    variant = [] if start.variant == STANDARD else [f"Variant: {start.variant}"]
    rows = [heading, *variant, "Dialect: explicit", *textwrap.wrap(format_line(line), width=60)]
    return "\n".join(rows) + "\n"
