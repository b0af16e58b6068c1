"""Reading a deal or a board, and its moves, as people paste and save them."""

from dataclasses import dataclass

from games.engine.deals import numbered_deal
from games.engine.errors import NoDealOrBoard, NoSuchDeal
from games.engine.importing.board import has_board, read_board
from games.engine.importing.dialects import Dialect, read_moves, take_dialect
from games.engine.importing.heading import find_deal
from games.engine.importing.text import MAX_IMPORT_BYTES, TextLine, read_lines, require_decoded
from games.engine.moves import Line
from games.engine.position import Position

__all__ = ["MAX_IMPORT_BYTES", "Dialect", "ImportedGame", "read_game"]


@dataclass(frozen=True)
class ImportedGame:
    deal: int | None
    start: Position
    line: Line  # in the explicit dialect, whichever was read
    dialect: Dialect
    end: Position


def read_game(data: str | bytes, dialect: str | None = None) -> ImportedGame:
    """Raises a `Refusal` that names the cause. `dialect` overrides a "Dialect:" line."""
    lines, chosen = take_dialect(read_lines(data), dialect)
    if has_board(lines):
        start, title, rest = read_board(lines)
        deal = _titled_deal(title, start)
    elif found := find_deal(lines):
        deal, rest = found
        start = numbered_deal(deal)
    else:
        require_decoded(lines)
        raise NoDealOrBoard
    reading = read_moves(start, rest, chosen)
    return ImportedGame(deal, start, reading.line, reading.dialect, reading.end)


def _titled_deal(title: list[TextLine], start: Position) -> int | None:
    """The number in a board's title, if the board really is that deal."""
    try:
        found = find_deal(title)
    except NoSuchDeal:
        return None
    return found[0] if found and numbered_deal(found[0]) == start else None
