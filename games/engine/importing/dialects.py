"""The two ways in which solutions are written, and telling them apart."""

import re
from enum import StrEnum
from typing import NamedTuple

from games.engine import errors
from games.engine.autoplay import autoplay
from games.engine.importing.text import MOVES_LABELS, TextLine
from games.engine.importing.words import parse_written, respelt
from games.engine.moves import Line, Move, is_move
from games.engine.piles import COLUMN_NAMES
from games.engine.position import Position
from games.engine.rules import as_written, max_run, play, require_piles, run_length

_DIALECT_LINE = re.compile(r"dialect\s*:[\s,;\"]*(.*)", re.IGNORECASE)
_MOVE_NUMBER = re.compile(r"[0-9]{1,6}[.)]")


class Dialect(StrEnum):
    EXPLICIT = "explicit"  # every move is written
    CATALOGUE = "catalogue"  # autoplay is left out; a bare move to an empty column takes a run


class Reading(NamedTuple):
    """The moves as one dialect reads them, up to the first that is illegal in it."""

    dialect: Dialect
    line: Line
    end: Position
    words_read: int
    fault: errors.IllegalMove | None = None


def take_dialect(lines: list[TextLine], asked: str | None) -> tuple[list[TextLine], Dialect | None]:
    """Returns the text less its "Dialect:" line, and the dialect asked for or declared there."""
    matches = (_DIALECT_LINE.match(line.text) for line in lines)
    name = asked or next((match[1] for match in matches if match), None)
    rest = [line for line in lines if not _DIALECT_LINE.match(line.text)]
    try:
        return rest, Dialect(name.lower()) if name else None
    except ValueError:
        raise errors.UnknownDialect(name=str(name)[:20]) from None


def read_words(start: Position, words: list[str], dialect: Dialect | None) -> Reading:
    """Returns the reading of the moves that wins, or else the only legal one, or refuses."""
    candidates = [dialect] if dialect else list(Dialect)
    readings = [_read(start, words, candidate) for candidate in candidates]
    legal = [reading for reading in readings if not reading.fault]
    if not legal:
        furthest = max(readings, key=lambda reading: reading.words_read)
        index = furthest.words_read
        refusal = _refusal_of(parse_written(words[index], start.variant), start)
        raise refusal(number=index + 1, move=words[index], why=furthest.fault or "")
    for reading in legal:
        if reading.end.is_won:
            return reading
    if legal[0].end != legal[-1].end:
        raise errors.AmbiguousDialect
    return legal[0]


def move_words(lines: list[TextLine]) -> list[str]:
    """Returns the moves as they were typed, without their numbering."""
    written = [
        (line, word) for line in lines for word in line.words if word.lower() not in MOVES_LABELS
    ]
    moves: list[str] = []
    number, is_after_number = None, False
    for index, (line, word) in enumerate(written, 1):
        bare = word.rstrip(".)")
        # "21." is a move that ends a sentence, unless it goes on with the moves' numbering.
        numbers_a_move = (
            number is not None
            and index < len(written)
            and (line.text.startswith(word) or bare in (str(number + 1), str(len(moves) + 1)))
        )
        is_after_number = (
            bool(_MOVE_NUMBER.fullmatch(word))
            and not is_after_number
            and (numbers_a_move or not line.is_move(bare))
        )
        if is_after_number:
            number = int(bare)
        elif is_move(respelt(bare.lower(), line.variant)):
            moves.append(bare)
        else:
            raise line.unreadable(word, errors.NotAMove)
    return moves


def _refusal_of(move: Move, position: Position) -> type[errors.IllegalImportedMove]:
    """Returns the class of refusal that best explains an illegal move."""
    if position.has_pile(move.source) and position.has_pile(move.target):
        return errors.IllegalImportedMove
    return errors.FoundationAsF if move.target == "f" else errors.MoveOfOtherVariant


def _read(position: Position, words: list[str], dialect: Dialect) -> Reading:
    """Plays the words in one dialect, as far as they are legal."""
    line: list[Move] = []
    for index, word in enumerate(words):
        move = parse_written(word, position.variant)
        try:
            if dialect is Dialect.CATALOGUE and "v" not in word.lower():
                move = _longest(position, move)
            after = play(position, move)
        except errors.IllegalMove as refusal:
            return Reading(dialect, tuple(line), position, index, refusal)
        line.append(as_written(position, move))
        position = after
        if dialect is Dialect.CATALOGUE:
            sent_home, position = autoplay(position)
            line += sent_home
    return Reading(dialect, tuple(line), position, len(words))


def _longest(position: Position, move: Move) -> Move:
    """Returns the move with the longest run allowed, if it goes to an empty column."""
    require_piles(position, move)
    if move.target not in COLUMN_NAMES or position.pile(move.target):
        return move
    in_order = run_length(position.pile(move.source))
    return move._replace(cards=min(in_order, max_run(position, to_empty_column=True)))
