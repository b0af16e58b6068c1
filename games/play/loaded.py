"""A game held in memory: its terms and its log, and the judging of what may come next."""

from collections.abc import Iterator, Sequence

from core.refusals import NotAllowed
from games.engine.history import (
    Action,
    History,
    LogEntry,
    PlayerCommand,
    Status,
    Transition,
    apply,
    begin,
    judge,
    transitions,
)
from games.models import Game, Result, Unranked
from games.modes import mode_of
from games.play import log, marks
from games.play.log import PendingEntry
from games.play.ranking import is_late, unranked_reason
from games.refusals import NoHelp, NoPause, NoUndo, TooManyCommands

MAX_COMMANDS = 20_000

# A game that was paused as it reached the limit has to be resumed before it can be finished.
_ALLOWED_AT_THE_LIMIT = {Action.FINISH, Action.RESIGN, Action.RESUME}

# The commands that a game's terms can forbid. The browser's `predict` mirrors this.
FORBIDDEN_WITHOUT: dict[Action, tuple[str, type[NotAllowed]]] = {
    Action.PAUSE: ("pause_allowed", NoPause),
    Action.HINT: ("help_allowed", NoHelp),
    Action.UNDO: ("undo_allowed", NoUndo),
    Action.RESTART: ("undo_allowed", NoUndo),
}


class Play:
    """A game with its history. Only loading, catching up and committing touch the database."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.history = begin(game.layout.position)
        self.entries: list[LogEntry] = []
        self.hinted: dict[int, History] = {}  # by seq, since a resent hint is answered again
        self.voided = False
        self.added_to_state: dict[str, object] = {}

    @classmethod
    def load(cls, game: Game, *, is_just_read: bool = False) -> "Play":
        """Reads the game's log. `deadlines.load_settled` also acts on a deadline that is past.

        A row that `is_just_read` can be believed when it says that the log is empty.
        """
        play = cls(game)
        if game.last_played_at or not is_just_read:
            play._read_on()
        if added := mode_of(game).state_field:
            play.added_to_state[added.name] = added.read(game)
        return play

    def catch_up(self) -> None:
        """Takes in what others have stored. Raises `Game.DoesNotExist` if it was deleted."""
        seq = self.history.seq
        self._read_on()
        if self.history.seq > seq:
            marks.refresh(self.game)

    def _read_on(self) -> None:
        seq = self.history.seq
        self.take(log.read(self.game, after=seq), after=seq)
        if self.history.is_over:
            self.voided = Result.objects.filter(game=self.game, voided=True).exists()

    def take(self, entries: Sequence[LogEntry], *, after: int) -> None:
        """Moves on by stored entries that follow the seq `after`, less those that it has."""
        for _, entry, history in transitions(self.history, entries[self.history.seq - after :]):
            self.accept(PendingEntry(self.game, entry, history))

    def commit(self, pending: PendingEntry) -> None:
        log.append([pending])
        self.accept(pending)

    def accept(self, pending: PendingEntry) -> None:
        """Moves on to `pending`, which has been stored."""
        self.history = pending.history
        self.entries.append(pending.entry)
        if pending.entry.command.action is Action.HINT:
            self.hinted[pending.history.seq] = pending.history

    def transitions(self) -> Iterator[Transition]:
        """Plays the game again from its start, an entry at a time."""
        return transitions(begin(self.history.start), self.entries)

    def has(self, seq: int, command: PlayerCommand) -> bool:
        """Returns whether the log has that command at that seq."""
        return 0 < seq <= len(self.entries) and self.entries[seq - 1].command == command

    def prepare(self, command: PlayerCommand, *, ago_ms: int = 0, seat: int = 0) -> PendingEntry:
        """Judges a player's command as of now. Raises a `Refusal` with the reason.

        Only a resume may be dated `ago_ms` back, since that can only add to its player's time.
        """
        self.require_allowed(command)
        now_ms, deadline = max(self.now_ms() - ago_ms, self.history.at_ms), self.game.deadline_ms
        if self.game.deadline_ends_game and deadline is not None:
            now_ms = min(now_ms, deadline)  # it may have passed since `settlement` looked
        return self.judge_at(command, now_ms, seat)

    def require_allowed(self, command: PlayerCommand) -> None:
        """Refuses a command that the terms or the limits forbid. It does not check the rules."""
        if command.action in FORBIDDEN_WITHOUT:
            term, refusal = FORBIDDEN_WITHOUT[command.action]
            if not getattr(self.game, term):
                raise refusal
        if self.history.seq >= MAX_COMMANDS and command.action not in _ALLOWED_AT_THE_LIMIT:
            raise TooManyCommands(most=MAX_COMMANDS)

    def judge_at(self, command: PlayerCommand, at_ms: int, seat: int = 0) -> PendingEntry:
        """Judges a command by the rules alone, not the terms: for what the server itself plays."""
        entry = LogEntry(command, judge(self.history, command), at_ms, seat)
        return PendingEntry(self.game, entry, apply(self.history, entry))

    def settlement(self) -> PendingEntry | None:
        """Returns the server's next command, if the deadline has come and calls for one."""
        deadline, history = self.game.deadline_ms, self.history
        if deadline is None or history.is_over or not history.at_ms <= deadline <= self.now_ms():
            return None
        if history.finishable:
            action = Action.RESUME if history.status is Status.PAUSED else Action.FINISH
            return self.judge_at(PlayerCommand(action), deadline)
        if self.game.deadline_ends_game:
            return self.judge_at(PlayerCommand(Action.EXPIRE), deadline)
        return None

    def now_ms(self) -> int:
        """Returns the game's time: never before its last command, whatever other clocks say."""
        return max(self.game.ms_since_start(), self.history.at_ms)

    def unranked_reason(self) -> str | None:
        if self.voided:
            return Unranked.VOIDED
        history = self.history
        late = is_late(self.game, history.at_ms if history.is_over else self.now_ms())
        return unranked_reason(self.game, assisted=history.assisted, late=late)
