"""What can be asked of a game, and what its log records."""

from enum import StrEnum
from typing import Literal, NamedTuple

from games.engine.moves import Line, Move

# After a move: nothing goes home by itself, the safe cards do, or all that fit.
Autoplay = bool | Literal["all"]


class Action(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    FINISH = "finish"
    RESIGN = "resign"
    PAUSE = "pause"
    RESUME = "resume"
    HINT = "hint"
    EXPIRE = "expire"  # given by the server alone, when time runs out


class PlayerCommand(NamedTuple):
    """A command as it was asked for. Two that are equal are the same command sent twice."""

    action: Action
    move: Move | None = None
    autoplay: Autoplay = False
    steps: int = 1  # how far an undo goes back


class LogEntry(NamedTuple):
    """An accepted command, with the moves it made and the server's time since the game began."""

    command: PlayerCommand
    played: Line
    at_ms: int
