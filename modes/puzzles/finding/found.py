"""A puzzle as it is found, and as a line of a file."""

import base64
import hashlib
import json
from enum import StrEnum
from typing import NamedTuple, Self

from games.engine.boards import format_board, parse_board
from games.engine.moves import Line, format_line, parse_line
from games.engine.position import Position

ID_LENGTH = 10
EASIEST_BELOW = 1000  # under this rating, the obvious move may be the answer


class Goal(StrEnum):
    FINISH = "finish"
    SURVIVE = "survive"


class Theme(StrEnum):
    EMPTY_COLUMN = "empty-column"
    RUN_LIMIT = "run-limit"
    HOLD_BACK = "hold-back"


class Found(NamedTuple):
    """A proved puzzle, before it is stored."""

    goal: Goal
    position: Position
    moves: int  # that the player has: always 1 to survive
    solution: Line  # to where Auto-finish is possible, with every move home written out
    rating: int
    themes: tuple[Theme, ...]
    saving: Line = ()  # to survive: each distinct move that keeps the win
    horizon: int = 0  # and the most new moves that can follow any other. 0 if not measured.

    def identify(self, owner: object = "") -> str:
        """Returns the puzzle's id, the same on every site and in any order of the piles."""
        columns, cells = self.position.shape()
        facts = (self.goal, self.position.variant, sorted(columns), sorted(cells), owner)
        digest = hashlib.sha256(" ".join(map(str, facts)).encode()).digest()
        return base64.b32encode(digest).decode().lower()[:ID_LENGTH]

    def to_json(self) -> str:
        written = self._asdict() | {
            "position": format_board(self.position),
            "solution": format_line(self.solution),
            "saving": format_line(self.saving),
        }
        return json.dumps(written, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        written = json.loads(text)
        read = {
            "goal": Goal(written["goal"]),
            "position": parse_board(written["position"]),
            "solution": parse_line(written["solution"]),
            "themes": tuple(map(Theme, written["themes"])),
            "saving": parse_line(written["saving"]),
        }
        return cls(**written | read)


class Blunder(NamedTuple):
    """The position in which a game was lost."""

    found: Found
    move: int  # that lost, counted from 1
    is_fair: bool  # as a puzzle for anyone


class Harvest(NamedTuple):
    """The puzzles and the mistake that one game has given."""

    puzzles: list[Found]
    blunder: Blunder | None = None
