"""The mistakes among a review's findings, each with its reason.

Reasons come from positions alone, so they are worked out on each reading, and never stored. An old
review therefore has them too, and their wording can change.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from typing_extensions import TypedDict

from games.coach.review.findings import Findings
from games.coach.review.reasons import Reason, reason_for
from games.engine.history import History
from games.engine.moves import Line, parse_line
from games.engine.position import Position
from games.engine.rules import play_line, positions_along


class Type(StrEnum):
    LOSING_MOVE = "losing_move"
    DETOUR = "detour"
    UNDONE_LOSS = "undone_loss"


class Mistake(NamedTuple):
    type: Type
    move: int  # its first, counted from 1 along the line that it was played in
    before: Position
    played: Line
    better: Line  # a win from `before`, or empty if none was found

    def reason(self, *, is_own: bool) -> Reason:
        return reason_for(self.before, self.played, self.better, is_own=is_own)


class ExplainedMistake(TypedDict):
    type: Type
    move: int
    reason: Reason


class Explained(Findings):
    mistakes: list[ExplainedMistake]


def mistakes_in(history: History, findings: Findings) -> Iterator[Mistake]:
    """Yields the losing move, the detours and the undone losses. A retry names one by index."""
    line = history.line
    positions = positions_along(history.start, line)

    def on_line(type_: Type, move: int, length: int, better: str | None) -> Mistake:
        played = line[move - 1 : move - 1 + length]
        return Mistake(type_, move, positions[move - 1], played, parse_line(better or ""))

    if losing_move := findings["losing_move"]:
        yield on_line(Type.LOSING_MOVE, losing_move, 1, findings["winning_line"])
    for detour in findings["detours"]:
        yield on_line(Type.DETOUR, detour["move"], detour["length"], detour["better"])
    for loss in findings["undone_losses"]:
        *lead, last = parse_line(loss["line"])
        move, before = loss["after"] + len(lead) + 1, play_line(positions[loss["after"]], lead)
        yield Mistake(Type.UNDONE_LOSS, move, before, (last,), parse_line(loss.get("better") or ""))


def explain(history: History, findings: Findings, *, is_own: bool) -> Explained:
    """Returns the findings with their mistakes added, each with its reason."""
    mistakes: list[ExplainedMistake] = [
        {"type": mistake.type, "move": mistake.move, "reason": mistake.reason(is_own=is_own)}
        for mistake in mistakes_in(history, findings)
    ]
    return {**findings, "mistakes": mistakes}
