"""The lines that a game went down: the final one, and those that were undone."""

from collections.abc import Sequence

from games.engine.commands import Entry
from games.engine.history import History, apply, begin
from games.engine.moves import Line
from games.engine.position import Position

MAX_UNDONE_LINES = 40


def undone_lines(start: Position, log: Sequence[Entry]) -> list[Line]:
    """The latest of the lines that were taken back, each as far as it was played."""
    turned_back: dict[Position, History] = {}
    history, went_forward = begin(start), False
    for entry in log:
        before, history = history, apply(history, entry)
        if history.undos > before.undos and went_forward:
            turned_back[before.position] = before
        if history.moves != before.moves:
            went_forward = history.moves > before.moves
    final = history.line
    lines = [each.line for each in list(turned_back.values())[-MAX_UNDONE_LINES:]]
    return [line for line in lines if final[: len(line)] != line]


def shared_length(first: Line, second: Line) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
