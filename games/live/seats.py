"""A seat's part of the playing socket, in a game that several people play.

Each seat's socket has its own copy of the game. The log's key decides between commands that
clash, and whoever stores one publishes it, so that the others need not read it.
"""

from collections.abc import Callable

from accounts.visitors import Visitor
from core.realtime import pubsub
from core.realtime.background import spawn
from core.realtime.queries import query
from core.realtime.sockets import BaseConsumer
from core.realtime.sweeps import Sweep
from games.engine.history import History, PlayerCommand
from games.models import Game
from games.modes import Seating, mode_of, seating_of
from games.play import log
from games.play.loaded import Play
from games.play.rows import Row, entry_of, row_of
from games.refusals import SeatLost
from games.wire import states


def announce_seating(game_id: str) -> None:
    """Has the game's sockets read its seating again, once the change is committed."""
    pubsub.publish_on_commit(_topic_of(game_id), {})


class OwnSeat:
    """The seat that one socket plays from, and what it has heard of the others."""

    def __init__(self, play: Play, visitor: Visitor, seating: Seating) -> None:
        self.play, self.seating, self._visitor = play, seating, visitor
        self.number = seating.seat_of(visitor) or 0

    @property
    def turn(self) -> int | None:
        return self.seating.turn(self.play.history)

    def added_to_state(self) -> dict[str, object]:
        return {"you": self.number, "turn": self.turn, "last": states.last_command(self.play)}

    def listen(self, socket: BaseConsumer, on_change: Callable[[pubsub.Message], object]) -> None:
        """Calls `on_change` with a message for `take_in`, whenever this copy may be behind."""

        def hear(message: pubsub.Message) -> None:
            if not message or message["seq"] > self.play.history.seq:  # or else it is our own
                on_change(message)

        socket.subscriptions.add(_topic_of(self.play.game.pk), hear)
        socket.on_end.enter_context(SEAT_CHECK.checking(self, hear))
        hear({})  # for whatever happened while the game was being loaded

    async def take_in(self, message: pubsub.Message) -> None:
        """Applies another seat's command, or else reads what has changed."""
        if message and message["seq"] <= self.play.history.seq + 1:
            self.play.take([entry_of(Row(*message["row"]))], after=message["seq"] - 1)
        else:
            await self._read_again()

    def require_allowed(self, command: PlayerCommand) -> None:
        """Refuses a command that is another seat's to give."""
        self.seating.require_allowed(self.number, command, self.play.history)

    def publish(self, before: History) -> None:
        """Passes on the command that this seat has just stored, and perhaps the turn."""
        play, turn = self.play, self.turn
        message = {"seq": play.history.seq, "row": list(row_of(play.entries[-1]))}
        pubsub.publish(_topic_of(play.game.pk), message)
        is_passed = turn not in (self.number, self.seating.turn(before))
        if turn and is_passed and self.seating.is_away(turn):
            spawn(query(self.seating.pass_turn, self.number, to=turn))

    async def _read_again(self) -> None:
        """Reads the seating and the log. Raises `SeatLost` if the seat is no longer theirs."""
        seating = await query(seating_of, self.play.game)
        if not seating or seating.seat_of(self._visitor) != self.number:
            raise SeatLost
        self.seating = seating
        await query(self.play.catch_up)


def _topic_of(game_id: str) -> str:
    return f"seats.{game_id}"


def _out_of_date(seats: set[OwnSeat]) -> dict[OwnSeat, pubsub.Message]:
    games = {seat.play.game.pk: seat.play.game for seat in seats}
    stored = log.with_last_entry(Game.objects.filter(pk__in=games))
    seqs = dict(stored.values_list("pk", "last_seq"))
    seatings: dict[str, Seating] = {}
    for read in filter(None, {mode_of(game).seatings for game in games.values()}):
        seatings |= read(games)
    return {
        seat: {}
        for seat in seats
        if seat.seating != seatings.get(seat.play.game.pk)
        or seat.play.history.seq < seqs.get(seat.play.game.pk, 0)
    }


# Messages are lost while Redis is down, and when a process dies between storing and publishing.
SEAT_CHECK = Sweep(2, _out_of_date)
