"""Which column each card is in, on a board that is written in rows as on screen.

A row with a place for every column is simply counted. In a shorter one, each card is put some
columns on from its neighbour, by how far apart they are written. Measuring from the neighbour,
and not from the margin, allows for a 10 that pushes the rest of its row along.
"""

import re
import textwrap
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.deals import dealt_heights
from games.engine.errors import RowOutOfLine
from games.engine.importing.card_lines import CardLine, Place
from games.engine.importing.text import TextLine
from games.engine.position import Column

_SEPARATOR = re.compile(r"[\t,;|]")
# Single spaces and commas only part one card from the next, as in a list.
_SHOWS_A_GAP = re.compile(r'\t|  |^[ ,;|]|[,;|][ "]*[,;|]', re.MULTILINE)


@dataclass(frozen=True)
class Rows:
    """The lines of a board that may be written in rows, with what shows their alignment."""

    lines: list[CardLine]
    header: TextLine | None  # the columns' numbers
    labelled: list[TextLine]  # the lines for free cells and foundations, which show the margin
    columns: int

    @cached_property
    def typed(self) -> str:
        """Returns the header and the rows as they were typed, less their common indent."""
        sources = [*([self.header] if self.header else []), *(row.source for row in self.lines)]
        return textwrap.dedent("\n".join(source.indent + source.text for source in sources))

    @cached_property
    def has_separators(self) -> bool:
        """Returns whether tabs, commas or bars part the columns, and not spaces."""
        return bool(_SEPARATOR.search(self.typed)) and "   " not in self.typed

    def offset(self, line: TextLine, start: int) -> int:
        """Returns how far along its line a word is: in separators, or else in characters."""
        before = line.indent + line.text[:start]
        return len(_SEPARATOR.findall(before) if self.has_separators else before.expandtabs())

    def measured(self, line: CardLine) -> list[Place]:
        """Returns the line's places, each starting at its `offset`."""
        return [
            place._replace(start=self.offset(line.source, place.start)) for place in line.places
        ]


class _Grid(NamedTuple):
    origin: int  # the first column's offset
    pitch: int  # from one column to the next


def align(rows: Rows) -> list[Column]:
    """Returns the columns, as far as the last that the rows show. Raises `RowOutOfLine`."""
    for line in rows.lines:
        if len(line.places) > rows.columns:
            raise RowOutOfLine(line=line.source.number, columns=rows.columns)
    measured = [rows.measured(line) for line in rows.lines]
    grid = _grid(rows, measured)
    columns: list[list[Card]] = []
    for depth, (line, places) in enumerate(zip(rows.lines, measured, strict=True)):
        indexes = _column_indexes(places, grid, rows.columns)
        if indexes is None:
            raise RowOutOfLine(line=line.source.number, columns=rows.columns)
        columns += ([] for _ in range(len(columns), indexes[-1] + 1))
        for index, place in zip(indexes, places, strict=True):
            if place.card:
                if len(columns[index]) < depth:  # it would lie on nothing
                    raise RowOutOfLine(line=line.source.number, columns=rows.columns)
                columns[index].append(place.card)
    return list(map(tuple, columns))


def require_gaps_kept(rows: Rows, columns: list[Column]) -> None:
    """Refuses short rows if nothing shows that a gap would have been written, and have survived."""
    has_blanks = any(len(line.cards) < len(line.places) for line in rows.lines)
    shows_gaps = has_blanks or _SHOWS_A_GAP.search(rows.typed)
    has_indents = any(rows.offset(line.source, line.places[0].start) for line in rows.lines)
    dealt = max(dealt_heights(rows.columns))
    for depth, line in enumerate(rows.lines):
        source, first = line.source, line.places[0].card
        fields = 1 + len(_SEPARATOR.findall(source.indent + source.text + source.tail))
        if max(len(line.places), fields) >= rows.columns:
            continue
        # Pasting often strips indents. That shows if a card then cannot lie where it is, and could
        # in another column.
        may_have_slipped = (
            first
            and depth >= dealt
            and not has_indents
            and not first.fits_on(columns[0][depth - 1])
            and any(map(first.fits_on, rows.lines[depth - 1].cards))
        )
        if may_have_slipped or not shows_gaps:
            raise RowOutOfLine(line=source.number, columns=rows.columns)


def _column_indexes(places: list[Place], grid: _Grid | None, columns: int) -> list[int] | None:
    """Returns the column of each place in a row, or None if they do not fit the grid."""
    if len(places) == columns:
        return list(range(columns))
    if not grid:
        return None
    indexes, index, previous = [], -1, grid.origin - grid.pitch
    for place in places:
        steps = _steps(place.start - previous, grid.pitch)
        if not steps:
            return None
        index, previous = index + steps, place.start
        indexes.append(index)
    return indexes if index < columns else None


def _steps(distance: int, pitch: int) -> int | None:
    """Returns how many columns a distance spans. It may be one character out, as beside a 10."""
    steps = round(distance / pitch)
    error = abs(distance - steps * pitch)
    return steps if steps >= 0 and error <= 1 and 2 * error < pitch else None


def _grid(rows: Rows, measured: list[list[Place]]) -> _Grid | None:
    """Works out where the columns are: by a full row, or the header, or else the cards."""
    if full := [places for places in measured if len(places) == rows.columns]:
        pitch = mode(_distances(full) or [0])
        return _Grid(full[-1][0].start, pitch) if pitch else None
    distances = _distances(measured)
    widths = (place.width for places in measured for place in places if place.card)
    least_pitch = 1 if rows.has_separators else min(widths) + 1
    if rows.header:
        first, second, *_ = (
            rows.offset(rows.header, word.start()) for word in rows.header.find_words()
        )
        pitch = second - first
        if pitch >= least_pitch and min(distances, default=pitch) % pitch == 0:
            left = measured[0][0].start  # a number may stand over either half of its cards
            return _Grid(left - round((left - first) / pitch) * pitch, pitch)
    pitch = min(distances, default=0)
    # Few cards that are far apart may have an empty column between each two.
    if not pitch or (pitch >= 2 * least_pitch and 2 * len(measured[0]) <= rows.columns + 1):
        return None
    origin = _origin(rows, measured[0], pitch)
    return None if origin is None else _Grid(origin, pitch)


def _origin(rows: Rows, top: list[Place], pitch: int) -> int | None:
    """Returns the first column's offset, or None if that is in doubt.

    Space before the top row may be empty columns, or an indent.
    """
    left, first = top[0].start, rows.lines[0]
    from_the_left = _column_indexes(top, _Grid(left, pitch), rows.columns)
    if from_the_left and from_the_left[-1] == rows.columns - 1:
        return left
    if first.label.length:
        return left if left - rows.offset(first.source, first.label.length) < pitch else None
    margin = min((rows.offset(line, 0) for line in rows.labelled), default=0)
    if left - margin < pitch:
        return left
    empty_columns = _steps(left - margin, pitch)
    return left - empty_columns * pitch if empty_columns and rows.labelled else None


def _distances(measured: list[list[Place]]) -> list[int]:
    """Returns the distances between neighbours, leaving out 10s, which are wider."""
    pairs = (pair for places in measured for pair in pairwise(places))
    return [right.start - left.start for left, right in pairs if left.width == right.width < 3]
