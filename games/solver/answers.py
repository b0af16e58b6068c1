"""What the solver answers, and how asking it can fail."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.moves import Line


class Verdict(StrEnum):
    WINNABLE = "winnable"  # a line was found
    LOST = "lost"  # every position within reach was tried
    UNKNOWN = "unknown"  # the budget ran out first


class Difficulty(StrEnum):
    """By the fewest free cells with which the solver wins."""

    EASY = "easy"  # one or none
    MEDIUM = "medium"  # two
    HARD = "hard"  # three or four


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: Line | None  # when winnable: every move to the win, autoplay's included


@dataclass(frozen=True, slots=True)
class Advice:
    verdict: Verdict
    line: Line | None
    rewind: int | None  # when lost: the undos that reach the latest position proved winnable


class SolverBusy(Exception):
    """Too many requests are waiting. Nothing was queued."""


class SolverFailed(Exception):
    """No answer will come: the worker died or ran out of time, or the pool was shut down."""
