"""Reading a deal or a board, and its moves, as people paste and save them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from games.engine import errors
from games.engine.branches import Branch, positions_in
from games.engine.importing import fc_solve
from games.engine.importing.board import has_board, read_board
from games.engine.importing.branch_lines import take_branches
from games.engine.importing.dialects import Dialect, Reading, move_words, read_words, take_dialect
from games.engine.importing.start import Start, find_start
from games.engine.importing.text import MAX_IMPORT_BYTES, TextLine, read_lines_and_verdict
from games.engine.importing.variant_line import take_variant
from games.engine.importing.words import parse_written
from games.engine.moves import Line
from games.engine.position import Position
from games.engine.variants import Variant

__all__ = ["MAX_IMPORT_BYTES", "Dialect", "ImportedGame", "read_game"]


@dataclass(frozen=True)
class ImportedGame:
    deal: int | None
    start: Position
    line: Line  # in the explicit dialect, whichever was read
    dialect: Dialect
    end: Position
    branches: tuple[Branch, ...] = ()  # a study's other lines


def read_game(
    data: str | bytes, dialect: str | None = None, variant: Variant | None = None
) -> ImportedGame:
    """Reads a deal or a board, and its moves. Raises a `Refusal` that names any fault.

    `dialect` overrides a "Dialect:" line. `variant` stands in for a "Variant:" line, and must agree
    with one.
    """
    lines, is_solved = read_lines_and_verdict(data)
    lines, chosen = take_dialect(take_variant(lines, variant), dialect)
    lines, branches = take_branches(lines)
    game = _read_main_line(lines, chosen, is_solved)
    if branches:
        positions_in(game.start, [Branch(0, game.line), *branches])  # refuses an illegal one
    return replace(game, branches=tuple(branches))


def _read_main_line(
    lines: list[TextLine], dialect: Dialect | None, is_solved: bool | None
) -> ImportedGame:
    if is_solved is False and not lines:
        raise errors.SolverFoundNoWin
    output = fc_solve.take_apart(lines)
    if not (output or is_solved):
        return _read_listed(lines, dialect)
    if not (output.moves if output else lines):
        raise errors.SolverGaveNoMoves
    try:
        if output:
            return _read_move_by_move(output)
        return _read_listed(lines, dialect, is_solved=True)
    except (errors.DealMissing, errors.DealOrMove):
        raise errors.SolverGaveNoDeal from None
    except errors.UnreadableText as refusal:
        raise errors.UnreadableSolverOutput(why=refusal) from None


def _read_listed(
    lines: list[TextLine], dialect: Dialect | None, *, is_solved: bool = False
) -> ImportedGame:
    """Reads the usual form: the deal or the board, and then all the moves."""

    def read(start: Start) -> ImportedGame:
        words = move_words(start.rest)
        winning = _reading_to(start.position, words) if is_solved else None
        return _game(start, winning or _as_written(start, words, dialect))

    return read(find_start(lines, lambda start: read(start).end.is_won))


def _read_move_by_move(output: fc_solve.Output) -> ImportedGame:
    """Reads fc-solve's output, which has a move on each line and perhaps boards between."""
    words = [fc_solve.in_notation(line) for line in output.moves]

    def read(start: Start) -> ImportedGame:
        if unread := start.rest + output.stray:
            raise errors.NotASolversMove(line=unread[0].number)
        reading = _reading_to(start.position, words, last_board)
        return _game(start, reading or _as_written(start, words, Dialect.EXPLICIT))

    last_board = None
    # Only -p prints cells and foundations in a form that is read.
    with suppress(errors.UnreadableText):
        last_board = read_board(output.last_board)[0]
    above = output.above if has_board(output.above) else output.above + output.first_board
    if not above:
        raise errors.DealMissing(line=output.moves[0].number)
    return read(find_start(above, lambda start: read(start).end.is_won))


def _as_written(start: Start, words: list[str], dialect: Dialect | None) -> Reading:
    """Plays the moves as they are written.

    The refusal of an illegal one names the deal, since the heading's number may have been misread.
    """
    try:
        return read_words(start.position, words, dialect)
    except errors.IllegalImportedMove as refusal:
        if not start.deal or isinstance(refusal, errors.MoveOfOtherVariant):
            raise
        number, move, why = refusal.fields.values()
        raise errors.IllegalMoveInDeal(number=number, move=move, why=why, deal=start.deal) from None


def _reading_to(start: Position, words: list[str], end: Position | None = None) -> Reading | None:
    """Returns a reading that wins or reaches `end`, trying each length for a run, or None."""
    moves = [parse_written(word, start.variant) for word in words]
    line = fc_solve.with_run_lengths(start, moves, end)
    return read_words(start, list(map(str, line)), Dialect.EXPLICIT) if line else None


def _game(start: Start, reading: Reading) -> ImportedGame:
    return ImportedGame(start.deal, start.position, reading.line, reading.dialect, reading.end)
