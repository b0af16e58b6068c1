"""A game so far: its starting layout with its log folded over it.

State, score, replay and export all come from this one fold. `judge` decides what a command would
play, and `apply` takes the resulting entry on trust, so a stored log never changes its meaning.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import Literal, NamedTuple

from games.engine import errors
from games.engine.autoplay import autoplay, autoplay_all, finishing_line
from games.engine.moves import Line, Move
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import as_written, play, play_line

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
    seat: int = 0  # who gave it, in a game that several people play


class Status(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


_ALLOWED_WHILE_PAUSED = {Action.RESUME, Action.RESIGN, Action.EXPIRE}
_GIVING_UP = {Action.RESIGN: Status.RESIGNED, Action.EXPIRE: Status.EXPIRED}


class Clock(NamedTuple):
    """A game's clock, which can be paused or held. Times are milliseconds since the game began."""

    paused_for: int = 0
    paused_at: int | None = None
    # The reading while the clock is held. Time passes unseen, and counts if play goes on.
    held_at: int | None = None

    @property
    def is_running(self) -> bool:
        return self.paused_at is None and self.held_at is None

    def read(self, now: int) -> int:
        """Returns the time that counts, without the pauses."""
        if self.held_at is not None:
            return self.held_at
        return (now if self.paused_at is None else self.paused_at) - self.paused_for

    def pause(self, now: int) -> "Clock":
        return self._replace(paused_at=now)

    def resume(self, now: int) -> "Clock":
        assert self.paused_at is not None
        return self._replace(paused_for=self.paused_for + now - self.paused_at, paused_at=None)

    def hold(self, now: int) -> "Clock":
        """Freezes the reading, until `release`."""
        return self._replace(held_at=self.read(now))

    def release(self) -> "Clock":
        return self if self.held_at is None else self._replace(held_at=None)


class Step(NamedTuple):
    """The unit that one undo takes back: a move with its autoplay."""

    before: Position
    played: Line
    seat: int = 0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Steps:
    """An immutable stack, iterated from the top.

    It is linked, so that a long game costs no more per command than a short one.
    """

    _top: tuple[Step, "Steps"] | None = None
    _depth: int = 0

    def __len__(self) -> int:
        return self._depth

    def __iter__(self) -> Iterator[Step]:
        rest = self
        while rest:
            step, rest = rest.pop()
            yield step

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Steps) and list(self) == list(other)

    @property
    def last_seat(self) -> int:
        """Returns the seat that made the top step, or 0."""
        return self._top[0].seat if self._top else 0

    def push(self, step: Step) -> "Steps":
        return Steps((step, self), self._depth + 1)

    def pop(self) -> tuple[Step, "Steps"]:
        if self._top is None:
            raise IndexError("There are no steps.")
        return self._top


class History(NamedTuple):
    """The state of a game after some of its log: position, undo stacks, counts and clock."""

    start: Position
    position: Position
    status: Status = Status.PLAYING
    seq: int = 0
    at_ms: int = 0  # when the last command came
    played: Line = ()  # by the last command
    done: Steps = Steps()
    undone: Steps = Steps()
    moves: int = 0
    undos: int = 0
    assisted: bool = False
    finishable: bool = False  # moves to the foundations alone win from here
    clock: Clock = Clock()

    @property
    def is_over(self) -> bool:
        return self.status not in (Status.PLAYING, Status.PAUSED)

    @property
    def steps(self) -> list[Line]:
        """Returns what each undoable step played, oldest first."""
        return [step.played for step in self.done][::-1]

    @property
    def line(self) -> Line:
        """Returns the moves from the start to the present position."""
        return tuple(move for played in self.steps for move in played)


class Transition(NamedTuple):
    """One entry of a log, with the history before and after it."""

    before: History
    entry: LogEntry
    after: History


def begin(start: Position) -> History:
    """Returns the history of a game with an empty log."""
    return _arrive(History(start, start), start)


def fold(start: Position, log: Iterable[LogEntry]) -> History:
    """Returns the history after the whole log."""
    return reduce(apply, log, begin(start))


def transitions(history: History, log: Iterable[LogEntry]) -> Iterator[Transition]:
    """Yields each entry with the history before and after it, going on from `history`."""
    for entry in log:
        before, history = history, apply(history, entry)
        yield Transition(before, entry, history)


def judge(history: History, command: PlayerCommand) -> Line:
    """Returns the moves that `command` makes, or raises `NotAllowed` or `IllegalMove`."""
    if history.is_over:
        raise errors.GameOver
    if history.status is Status.PAUSED and command.action not in _ALLOWED_WHILE_PAUSED:
        raise errors.GamePaused
    match command.action:
        case Action.MOVE:
            assert command.move is not None
            after = play(history.position, command.move)
            send_home = autoplay_all if command.autoplay == "all" else autoplay
            sent_home = send_home(after)[0] if command.autoplay else ()
            return (as_written(history.position, command.move), *sent_home)
        case Action.UNDO | Action.RESTART if not history.done:
            raise errors.NothingToUndo
        case Action.UNDO if command.steps > len(history.done):
            raise errors.TooFewToUndo(most=len(history.done), asked=command.steps)
        case Action.REDO if not history.undone:
            raise errors.NothingToRedo
        case Action.REDO:
            return history.undone.pop()[0].played
        case Action.FINISH if not history.finishable:
            raise errors.NotFinishable
        case Action.FINISH | Action.RESIGN | Action.EXPIRE:
            return finishing_line(history.position) or ()
        case Action.RESUME if history.status is not Status.PAUSED:
            raise errors.NotPaused
    return ()


def apply(history: History, entry: LogEntry) -> History:
    """Returns the history after an entry, without asking whether the rules allow it."""
    command, played, now, seat = entry
    history = history._replace(seq=history.seq + 1, at_ms=now, played=played)
    if played:
        return _step_forward(history, played, seat, redo=command.action is Action.REDO)
    match command.action:
        case Action.UNDO:
            return _step_back(history, command.steps)
        case Action.RESTART:
            return _step_back(history, len(history.done))
        case Action.PAUSE:
            return history._replace(status=Status.PAUSED, clock=history.clock.pause(now))
        case Action.RESUME:
            return history._replace(status=Status.PLAYING, clock=history.clock.resume(now))
        case Action.HINT:
            return history._replace(assisted=True)
    return history._replace(status=_GIVING_UP[command.action], clock=history.clock.hold(now))


def _step_forward(history: History, played: Line, seat: int, *, redo: bool) -> History:
    """Plays one undoable step. Unless it is a redo, nothing is left to redo."""
    history = history._replace(
        done=history.done.push(Step(history.position, played, seat)),
        undone=history.undone.pop()[1] if redo else Steps(),
        moves=history.moves + len(played),
    )
    # Sending cards home never spoils a finish, which saves looking for it again.
    known = history.finishable and all(move.target == HOME for move in played)
    return _arrive(history, play_line(history.position, played), known_finishable=known)


def _step_back(history: History, count: int) -> History:
    """Undoes `count` steps, and keeps them for redo."""
    done, undone, moves, position = history.done, history.undone, history.moves, history.position
    for _ in range(count):
        step, done = done.pop()
        undone, moves, position = undone.push(step), moves - len(step.played), step.before
    history = history._replace(done=done, undone=undone, moves=moves, undos=history.undos + count)
    return _arrive(history, position)


def _arrive(history: History, position: Position, *, known_finishable: bool = False) -> History:
    """Returns the history at `position`, noting whether that is finishable or won.

    The clock is held from the moment the game is as good as won, so animation costs nothing.
    """
    finishable = known_finishable or finishing_line(position) is not None
    return history._replace(
        position=position,
        finishable=finishable,
        status=Status.WON if position.is_won else history.status,
        clock=history.clock.hold(history.at_ms) if finishable else history.clock.release(),
    )
