"""The playing socket."""

import asyncio
import logging
import time
from contextlib import suppress

from django.conf import settings
from django.utils import translation

from accounts.access.sockets import identify
from accounts.visitors import Visitor
from core import metrics
from core.realtime import pubsub
from core.realtime.background import spawn
from core.realtime.queries import long_query, query
from core.realtime.sockets import (
    CLOSE_NO_LONGER_ALLOWED,
    CLOSE_SESSION_ENDED,
    CLOSE_TAKEN_OVER,
    CLOSE_TOO_BIG,
    CLOSE_TOO_MUCH,
    MAX_MESSAGE_BYTES,
    FastConsumer,
)
from core.refusals import Refusal, Unavailable
from games.access.sight import visible_game
from games.engine.history import Action, History, PlayerCommand
from games.limits import MessageBucket, RefusalBucket
from games.live import writer
from games.live.hints import Adviser
from games.live.seats import OwnSeat
from games.live.watching import Audience
from games.models import Game, Unranked
from games.modes import Seating, seating_of
from games.play import marks, token_use
from games.play.deadlines import load_settled
from games.play.loaded import Play
from games.play.log import PendingEntry
from games.refusals import AddressTooFast, NoSuchGame, SeatLost, SolverUnavailable, Stale, TooFast
from games.solver.answers import Advice
from games.solver.workers.turns import Search
from games.wire import states
from games.wire.commands import parse_command, seq_of

logger = logging.getLogger(__name__)

_HELD_BACK_SECONDS = 5
REFUSED_SECONDS = 0.005  # the pause after each message that came too fast


def _own_game(visitor: Visitor, game_id: str) -> tuple[Game, Seating | None]:
    """Returns a game and any seating, or raises a `Refusal` if the visitor may not play it."""
    game = visible_game(visitor, game_id)
    seating = seating_of(game)
    if not (seating.seat_of(visitor) if seating else game.is_played_by(visitor)):
        raise NoSuchGame
    token_use.require_playable(visitor, game)
    return game, seating


class PlayConsumer(FastConsumer):
    """A player's socket. It judges each command in memory, and answers once that is stored."""

    play: Play
    seat: OwnSeat | None = None  # in a game that several people play
    held_back_until = 0.0

    async def connect(self) -> None:
        # Before any wait: a busy server may finish opening an abandoned socket after its successor.
        opened_at = time.time()
        self.visitor = await identify(self)
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        game, seating = await query(_own_game, self.visitor, game_id)
        run_query = long_query if game.is_long else query
        self.play = await run_query(load_settled, game)
        if game.contest and game.deadline and game.player_id and not self.play.history.is_over:
            # Not counted against its address: its clock is running, and it has only one socket.
            self.place_at_address.close()
        self.messages, self.refusals = MessageBucket(), RefusalBucket()
        self.adviser = Adviser(self.play.game, self.visitor)
        self.seat = OwnSeat(self.play, self.visitor, seating) if seating else None
        self.changing = asyncio.Lock()  # since other seats' commands come at any moment
        await self.accept()
        self.audience = Audience(self.play, self.send_watcher_count)
        # The audience refers back to this consumer, and the cycle would keep the game in memory.
        self.on_end.callback(delattr, self, "audience")
        await self.say(self.with_seat(states.opening_state(self.play)))
        self.subscriptions.add(f"audience.{game_id}", self.audience.hear)
        self.take_over(opened_at)
        if self.seat:
            self.seat.listen(self, lambda message: spawn(self.hear_of_seats(message)))

    def with_seat(self, state: states.State) -> object:
        return {**state, **self.seat.added_to_state()} if self.seat else state

    async def hear_of_seats(self, message: pubsub.Message) -> None:
        """Takes in another seat's command or a change of seats, and tells the client."""
        assert self.seat is not None
        async with self.changing:
            seq, turn = self.play.history.seq, self.seat.turn
            try:
                with suppress(Unavailable):  # the seats' periodic check tries again
                    await self.seat.take_in(message)
            except (SeatLost, Game.DoesNotExist):
                with translation.override(self.language):
                    refused = {"type": "refused", **SeatLost().as_json()}
                self.hang_up(CLOSE_NO_LONGER_ALLOWED, refused)
            if (seq, turn) != (self.play.history.seq, self.seat.turn):
                await self.tell_of_others(since=seq)

    async def tell_of_others(self, *, since: int) -> None:
        """Sends the state that other seats have led to. After several commands, it is whole."""
        make = states.opening_state if self.play.history.seq > since + 1 else states.state
        await self.say(self.with_seat(make(self.play)))

    async def catch_up(self) -> None:
        seq = self.play.history.seq
        await query(self.play.catch_up)
        if self.seat and self.play.history.seq > seq:
            await self.tell_of_others(since=seq)

    def send_watcher_count(self, count: int) -> None:
        spawn(self.say({"type": "watchers", "count": count}))

    def take_over(self, opened_at: float) -> None:
        """Closes this player's older sockets, and listens for newer ones and for a mark.

        If one never hears, the log still keeps order, and the game's end reads the mark.
        """
        topic = f"player.{self.play.game.pk}" + (f".{self.seat.number}" if self.seat else "")

        def hear(message: pubsub.Message) -> None:
            if "marked" in message:
                spawn(self.tell_of_mark())
            elif message["opened_at"] > opened_at:
                self.hang_up(CLOSE_TAKEN_OVER)

        self.subscriptions.add(topic, hear)
        pubsub.publish(topic, {"opened_at": opened_at})

    async def tell_of_mark(self) -> None:
        async with self.changing:
            with suppress(Unavailable):
                await query(marks.refresh, self.play.game)
                await self.say(states.state(self.play))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(bytes_data or (text_data or "").encode()) > MAX_MESSAGE_BYTES:
            self.hang_up(CLOSE_TOO_BIG)
        if not self.is_open:
            return
        seq_before = self.play.history.seq
        try:
            await self.enforce_rate_limit(text_data)
            async with self.changing:
                if self.is_open:  # or its seat was lost while it waited
                    await self.answer(*parse_command(text_data))
        except Refusal as refusal:
            error = {"type": "error", "seq": seq_of(text_data), **refusal.as_json()}
            await self.say(error | {"state": self.with_seat(states.state(self.play))})
        except Game.DoesNotExist:  # deleted, with its player's account
            self.hang_up(CLOSE_SESSION_ENDED)
        if self.play.history.seq == seq_before:  # nothing was awaited, so let other sockets run
            await asyncio.sleep(0)

    async def enforce_rate_limit(self, text: str | None) -> None:
        """Counts a message, and refuses it if the socket or its address is sending too fast."""
        if not settings.FREECELL_RATE_LIMITS:
            return
        # Commands sent behind a refused one must be resent, so they do not spend the allowance now.
        is_held_back = time.monotonic() < self.held_back_until
        is_behind = is_held_back and (seq_of(text) or 0) > self.play.history.seq + 1
        is_within_socket_limit = not is_behind and self.messages.take()
        if is_within_socket_limit and self.address.messages.take():
            return
        if not is_behind:
            self.held_back_until = time.monotonic() + _HELD_BACK_SECONDS
        if not self.refusals.take():
            self.hang_up(CLOSE_TOO_MUCH)
        await asyncio.sleep(REFUSED_SECONDS)
        raise AddressTooFast if is_within_socket_limit else TooFast(rate=MessageBucket.RATE)

    async def answer(self, seq: int, command: PlayerCommand, ago_ms: int) -> None:
        """Stores a command unless it is a resend, and acknowledges it. A hint follows later."""
        search = None
        if not self.play.has(seq, command):
            search = await self.judge_and_store(seq, command, ago_ms)
        if command.action is not Action.HINT:
            await self.say(self.with_seat(states.state(self.play, ack=seq)))
            return
        asked_at = self.play.hinted[seq]
        search = search or await self.begin_search(asked_at)
        await self.say(self.with_seat(states.state(self.play, ack=seq)))
        spawn(self.send_hint(asked_at, search))

    async def judge_and_store(
        self, seq: int, command: PlayerCommand, ago_ms: int
    ) -> Search[Advice] | None:
        """Stores the command unless the log already has it. Returns a new hint's search.

        Raises a `Refusal` if the command is not allowed, or if its `seq` is not the next one.
        """
        play, search = self.play, None
        if seq > play.history.seq + 1:
            await self.catch_up()
        while settlement := play.settlement():
            await self.store(settlement)
        if seq == play.history.seq + 1:
            if self.seat:
                self.seat.require_allowed(command)
            pending = play.prepare(
                command, ago_ms=ago_ms, seat=self.seat.number if self.seat else 0
            )
            if command.action is Action.HINT:
                # Before it is stored, so that a busy solver does not cost the rank.
                search = await self.begin_search(pending.history)
            if self.visitor.by_token and not play.game.is_by_token:
                await query(marks.mark, play.game, Unranked.BOT)
            await self.store(pending)
        if not play.has(seq, command):
            raise Stale(next_seq=play.history.seq + 1)
        return search

    async def begin_search(self, history: History) -> Search[Advice]:
        if self.has_been_left:
            raise SolverUnavailable
        return await self.adviser.ask(history, self.client_leaves)

    async def store(self, pending: PendingEntry) -> None:
        """Stores `pending`. If another writer took its `seq`, loads what that one stored."""
        try:
            await writer.commit(pending)
        except writer.Conflict as conflict:
            await self.catch_up()
            if self.play.history.seq < pending.history.seq:  # nobody else took the seq either
                logger.error("Game %s could not be stored: %s", pending.game, conflict)
                raise Unavailable from None
        else:
            before = self.play.history
            self.play.accept(pending)
            if self.seat:
                self.seat.publish(before)
            self.audience.publish()

    async def send_hint(self, history: History, search: Search[Advice]) -> None:
        with metrics.HINT_SECONDS.time():
            message = await self.adviser.message(history, search)
        await self.say(message)
