"""Whether a board's lines are its columns or its rows.

Labels, a header or gaps may say so. Otherwise a reading is taken only if play could have led to
it and not to the other: below the cards that were dealt, each card must fit on the one above it.
"""

from contextlib import suppress
from itertools import pairwise, zip_longest

from games.engine import errors
from games.engine.cards import DECK
from games.engine.deals import dealt_heights
from games.engine.importing.alignment import Rows, align, require_gaps_kept
from games.engine.importing.card_lines import CardLine
from games.engine.importing.text import TextLine
from games.engine.position import Column
from games.engine.variants import EVERY_VARIANT, STANDARD, Variant

_WIDTHS = {variant.columns for variant in EVERY_VARIANT}


def read_columns(
    lines: list[CardLine], title: list[TextLine], labelled: list[TextLine], variant: Variant
) -> tuple[Column, ...]:
    """Returns the columns that the lines stand for.

    `labelled` are the lines for the free cells and the foundations.
    """
    header = next((line for line in title if _is_a_header(line, variant)), None)
    rows = Rows(lines, header, labelled, variant.columns)
    if _is_in_rows(rows, variant):
        aligned = align(rows)
        if _lengths(lines) != _dealt_rows(variant.columns):
            require_gaps_kept(rows, aligned)
        return _filled(aligned, variant, is_certain=header is not None)
    if _is_numbered_with_gaps(lines):
        return _by_number(lines, variant)
    columns = _filled([line.cards for line in lines], variant)
    if len(lines) < variant.columns:
        _refuse_blank_lines(lines, title + labelled)
    return columns


def _is_in_rows(rows: Rows, variant: Variant) -> bool:
    """Returns whether the lines are rows and not columns, or refuses if that is in doubt."""
    lines, lengths = rows.lines, _lengths(rows.lines)
    if any(line.label.says_column for line in lines) or not lines or not all(lengths):
        return False
    if _is_numbered_with_gaps(lines) and _never_grow(lengths):
        raise errors.RowsOrColumns(columns=variant.columns)
    if any(line.label.says_row for line in lines):
        return True
    if lengths == [len(DECK)]:
        raise errors.CardsOnOneLine(columns=variant.columns)
    # An opening is known by its shape, even one of another variant.
    if lengths == dealt_heights(variant.columns):
        return False
    has_gaps = _has_gaps(rows)
    if lengths == _dealt_rows(lengths[0]) and lengths[0] in _WIDTHS and not has_gaps:
        if lengths[0] != variant.columns:
            raise _other_column_count(lengths[0], variant)
        return True
    is_rows_shaped = _never_grow(lengths) and lengths[0] <= variant.columns
    if is_rows_shaped and rows.header:
        return True
    if lengths == dealt_heights(len(lines)) and len(lines) in _WIDTHS and not has_gaps:
        return False
    return _is_in_rows_by_play(lines, variant, is_rows_shaped, has_gaps)


def _is_in_rows_by_play(
    lines: list[CardLine], variant: Variant, is_rows_shaped: bool, has_gaps: bool
) -> bool:
    """Decides by which reading play could have led to. Refuses if that leaves a doubt."""
    lengths, depth = _lengths(lines), max(dealt_heights(variant.columns))
    as_columns = len(lines) <= variant.columns and all(
        card.fits_on(above) for line in lines for above, card in pairwise(line.cards[depth - 1 :])
    )
    # Any card of the row above will do, since the alignment may have been lost.
    as_rows = is_rows_shaped and all(
        any(card.fits_on(above) for above in upper.cards)
        for upper, lower in pairwise(lines[depth - 1 :])
        for card in lower.cards
    )
    if as_columns and not (as_rows or has_gaps):
        return False
    if (as_rows and not as_columns) or (has_gaps and (as_rows or not as_columns)):
        return True
    if not as_columns:
        _refuse_unlabelled_cells(lines, variant)
    if len(lines) > variant.columns:
        return is_rows_shaped
    if _never_grow(lengths):
        raise errors.RowsOrColumns(columns=variant.columns)
    return False


def _has_gaps(rows: Rows) -> bool:
    """Returns whether the lines make rows in which some card has a gap to its left."""
    closed_up = [
        tuple(filter(None, cards)) for cards in zip_longest(*(line.cards for line in rows.lines))
    ]
    with suppress(errors.RowOutOfLine):
        return align(rows)[: len(closed_up)] != closed_up
    return False


def _refuse_unlabelled_cells(lines: list[CardLine], variant: Variant) -> None:
    """Refuses a whole board with one short line above or below it."""
    for extra, rest in ((lines[-1], lines[:-1]), (lines[0], lines[1:])):
        lengths = _lengths(rest)
        are_rows = lengths[:1] == [variant.columns] and _never_grow(lengths)
        is_alone = are_rows and not _never_grow(_lengths(lines))
        if len(extra.cards) <= variant.cells and (is_alone or len(rest) == variant.columns):
            raise errors.CellsUnlabelled(line=extra.source.number)


def _refuse_blank_lines(lines: list[CardLine], others: list[TextLine]) -> None:
    """Refuses a blank line in a board that is short of columns, since it may stand for one."""
    written = {0, *(line.number for line in others), *(line.source.number for line in lines)}
    for line in lines:
        if not line.label.length and line.source.number - 1 not in written:
            raise errors.EmptyColumnUnmarked(line=line.source.number - 1)


def _filled(
    columns: list[Column], variant: Variant, is_certain: bool = False
) -> tuple[Column, ...]:
    """Adds the last empty columns, unless this could as well be a board of another variant."""
    has_cards_elsewhere = sum(map(len, columns)) < len(DECK)
    may_fill = is_certain or (has_cards_elsewhere and variant.columns == STANDARD.columns)
    missing = variant.columns - len(columns)
    if missing < 0 or (missing and not may_fill):
        raise _other_column_count(len(columns), variant)
    return (*columns, *[()] * missing)


def _by_number(lines: list[CardLine], variant: Variant) -> tuple[Column, ...]:
    """Returns the columns, each in the place that its label's number gives."""
    first = 0 if lines[0].label.number == 0 else 1
    columns: dict[int, Column] = {}
    for line in lines:
        number = line.label.number or 10 * first  # the tenth may be written as 0
        index = number - first
        if index in columns or index >= variant.columns:
            raise errors.ColumnNumberedWrongly(line=line.source.number, columns=variant.columns)
        columns[index] = line.cards
    return tuple(columns.get(index, ()) for index in range(variant.columns))


def _is_numbered_with_gaps(lines: list[CardLine]) -> bool:
    """Returns whether every line has a number, and they do not simply count up from 0 or 1."""
    numbers = [line.label.number for line in lines if line.label.number is not None]
    return len(numbers) == len(lines) and not _counts_up(numbers)


def _is_a_header(line: TextLine, variant: Variant) -> bool:
    """Returns whether the line is the columns' numbers, in order."""
    words = line.words
    is_numbers = all(word.isdecimal() and len(word) <= 2 for word in words)
    return is_numbers and len(words) == variant.columns and _counts_up(list(map(int, words)))


def _counts_up(numbers: list[int]) -> bool:
    """Returns whether the numbers count up from 0 or 1. The tenth may be written as 0."""
    return any(
        all(number in (expected, expected % 10) for expected, number in enumerate(numbers, first))
        for first in (0, 1)
    )


def _lengths(lines: list[CardLine]) -> list[int]:
    return [len(line.cards) for line in lines]


def _never_grow(lengths: list[int]) -> bool:
    return all(upper >= lower for upper, lower in pairwise(lengths))


def _dealt_rows(width: int) -> list[int]:
    """Returns how many cards each row of a deal has."""
    return [len(DECK[first : first + width]) for first in range(0, len(DECK), width)]


def _other_column_count(found: int, variant: Variant) -> errors.UnreadableText:
    return errors.OtherColumnCount(variant=str(variant), expected=variant.columns, columns=found)
