"""A log's entries as they are stored: as rows, or many rows packed into one value."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from games.engine.history import Action, LogEntry, PlayerCommand
from games.engine.moves import Line, format_line, parse_line, parse_move

# Stored logs must always be readable, so a new layout needs a new number.
_WITHOUT_SEATS, _WITH_SEATS = b"\x01", b"\x02"
_MOVE_WITH_ALL = "move_all"  # the type of a move whose autoplay sends every card that fits


class Row(NamedTuple):
    type: str
    move: str
    autoplay: bool
    count: int  # type: ignore[assignment]
    played: str
    at_ms: int
    seat: int = 0


def row_of(entry: LogEntry) -> Row:
    (action, move, autoplay, steps), played, at_ms, seat = entry
    kind = _MOVE_WITH_ALL if autoplay == "all" else action.value
    return Row(kind, str(move or ""), bool(autoplay), steps, format_line(played), at_ms, seat)


def entry_of(row: Row) -> LogEntry:
    return LogEntry(*_parsed(*row[:-2]), row.at_ms, row.seat)


def pack(rows: Sequence[Row]) -> bytes:
    """Compresses one or more rows, a column at a time, since like values compress best together."""
    types, moves, autoplays, counts, played, times, seats = zip(*rows, strict=True)
    # Most commands play just their own move, which need not be stored twice.
    lines = [None if line == move else line for line, move in zip(played, moves, strict=True)]
    waits = list(map(sub, times, (0, *times)))
    columns = [types, moves, autoplays, counts, lines, waits]
    if any(seats):
        columns.append(seats)
    number = _WITH_SEATS if any(seats) else _WITHOUT_SEATS
    return number + zlib.compress(json.dumps(columns, separators=(",", ":")).encode())


def unpack(data: bytes) -> list[Row]:
    if data[:1] not in (_WITHOUT_SEATS, _WITH_SEATS):
        raise ValueError("This log was packed by a later release.")
    types, moves, autoplays, counts, lines, waits, *seats = json.loads(zlib.decompress(data[1:]))
    played = [move if line is None else line for line, move in zip(lines, moves, strict=True)]
    return list(map(Row, types, moves, autoplays, counts, played, accumulate(waits), *seats))


@lru_cache(4096)  # most commands are one of a few hundred
def _parsed(
    action: str, move: str, autoplay: bool, count: int, played: str
) -> tuple[PlayerCommand, Line]:
    """Returns the command that a row's columns hold, and the moves that it played."""
    if action == _MOVE_WITH_ALL:
        return PlayerCommand(Action.MOVE, parse_move(move), "all"), parse_line(played)
    command = PlayerCommand(Action(action), parse_move(move) if move else None, autoplay, count)
    return command, parse_line(played)
