"""A game held in memory: its terms and its log, and the judging of what may come next."""

from contextlib import suppress

from django.db import IntegrityError
from django.utils import timezone

from games.engine.commands import Action, Entry, Order
from games.engine.history import History, apply, begin, judge
from games.models import Game, Result, Unranked
from games.play import log
from games.play.log import Write
from games.play.ranking import is_late, unranked_reason
from games.refusals import NoHelp, NoPause, TooManyCommands

MAX_COMMANDS = 20_000

_ENDINGS = {Action.FINISH, Action.RESIGN}


class Play:
    """Only loading, catching up and committing touch the database."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.history = begin(game.layout.position)
        self.entries: list[Entry] = []
        self.hinted: dict[int, History] = {}  # by seq, since a resent hint is answered again
        self.voided = False

    @classmethod
    def load(cls, game: Game) -> "Play":
        play = cls(game)
        play.bring_up_to_date()
        return play

    def bring_up_to_date(self) -> None:
        """Catches up, and acts on a deadline that has passed."""
        self.catch_up()
        while write := self.settlement():
            with suppress(IntegrityError):  # another process got there first
                self.commit(write)
                break
            self.catch_up()

    def catch_up(self) -> None:
        """Takes in what others have stored. Raises `Game.DoesNotExist` if it was deleted."""
        entries = self.game.commands.filter(seq__gt=self.history.seq).entries()
        for entry in entries:
            self.accept(Write(self.game, entry, apply(self.history, entry)))
        if self.history.is_over:
            self.voided = Result.objects.filter(game=self.game, voided=True).exists()
        elif not entries and not Game.objects.filter(pk=self.game.pk).exists():
            raise Game.DoesNotExist

    def commit(self, write: Write) -> None:
        log.append([write])
        self.accept(write)

    def accept(self, write: Write) -> None:
        """Moves on to `write`, which has been stored."""
        self.history = write.history
        self.entries.append(write.entry)
        if write.entry.order.action is Action.HINT:
            self.hinted[write.history.seq] = write.history

    def has(self, seq: int, order: Order) -> bool:
        return 0 < seq <= len(self.entries) and self.entries[seq - 1].order == order

    def prepare(self, order: Order) -> Write:
        """Judges a player's order as of now. Raises a `Refusal` with the reason."""
        if order.action is Action.PAUSE and not self.game.pause_allowed:
            raise NoPause
        if order.action is Action.HINT and not self.game.help_allowed:
            raise NoHelp
        if self.history.seq >= MAX_COMMANDS and order.action not in _ENDINGS:
            raise TooManyCommands(most=MAX_COMMANDS)
        now_ms, deadline = self.now_ms(), self.game.deadline_ms
        if self.game.deadline_ends_game and deadline is not None:
            now_ms = min(now_ms, deadline)  # it may have passed since `settlement` looked
        return self.write(order, now_ms)

    def write(self, order: Order, at_ms: int) -> Write:
        entry = Entry(order, judge(self.history, order), at_ms)
        return Write(self.game, entry, apply(self.history, entry))

    def settlement(self) -> Write | None:
        """The server's own command, dated at the deadline, if that has come and calls for one."""
        deadline, history = self.game.deadline_ms, self.history
        if deadline is None or history.is_over or not history.at_ms <= deadline <= self.now_ms():
            return None
        if history.finishable:
            return self.write(Order(Action.FINISH), deadline)
        return self.write(Order(Action.EXPIRE), deadline) if self.game.deadline_ends_game else None

    def now_ms(self) -> int:
        """Never before the last command, whatever the clocks of other processes say."""
        return max(self.game.ms_at(timezone.now()), self.history.at_ms)

    def unranked_reason(self) -> Unranked | None:
        if self.voided:
            return Unranked.VOIDED
        history = self.history
        late = is_late(self.game, history.at_ms if history.is_over else self.now_ms())
        return unranked_reason(self.game, assisted=history.assisted, late=late)
