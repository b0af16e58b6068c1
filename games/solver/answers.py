"""What the solver answers, and how asking it can fail."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.engine.moves import Line


class Verdict(StrEnum):
    WINNABLE = "winnable"  # a line was found
    LOST = "lost"  # every position within reach was tried
    UNKNOWN = "unknown"  # the budget ran out first


class Difficulty(StrEnum):
    """How hard a deal is, among those of its variant."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: Line | None  # when winnable: every move to the win, autoplay's included


@dataclass(frozen=True, slots=True)
class Proof(Solution):
    """A solution, with what is proved of the shortest one."""

    at_least: int | None  # unless lost: no win has fewer moves

    @property
    def is_proved(self) -> bool:
        """Whether the line is a shortest win."""
        return self.line is not None and len(self.line) == self.at_least


@dataclass(frozen=True, slots=True)
class Advice:
    verdict: Verdict
    line: Line | None
    rewind: int | None  # when lost: the undos that reach the latest position proved winnable


class Turn(NamedTuple):
    """The point where a line goes wrong: its winnable positions come first, and lost ones last."""

    winnable: int  # how many positions are proved winnable
    lost_from: int  # the first that is proved lost, or how many there are
    length: int  # in positions

    @property
    def losing_move(self) -> int | None:
        """Returns the move, counted from 1, from a position proved winnable to one proved lost."""
        return self.lost_from if 0 < self.winnable == self.lost_from < self.length else None

    def verdict_at(self, index: int) -> Verdict:
        if index < self.winnable:
            return Verdict.WINNABLE
        return Verdict.LOST if index >= self.lost_from else Verdict.UNKNOWN


class SolverBusy(Exception):
    """The error when too many requests are waiting. Nothing was queued."""


class SolverFailed(Exception):
    """The error when the worker died or ran out of time, or the pool was shut down."""
