"""The playing socket."""

import time
from concurrent.futures import Future

from accounts.sockets import identify
from core.live import news
from core.live.background import spawn
from core.live.queries import query
from core.live.sockets import (
    CLOSE_SESSION_ENDED,
    CLOSE_TAKEN_OVER,
    CLOSE_TOO_BIG,
    MAX_MESSAGE_BYTES,
    SiteConsumer,
)
from core.refusals import Refusal, Unavailable
from games.access.limits import CommandBucket
from games.access.sight import visible_play
from games.engine.commands import Action
from games.engine.history import History, Status
from games.live import writer
from games.live.audience import Audience
from games.live.hints import Adviser
from games.models import Game
from games.play.loaded import Play
from games.play.log import Write
from games.refusals import Stale
from games.solver.answers import Advice
from games.wire import states
from games.wire.commands import Request, parse_command, seq_of


class PlayConsumer(SiteConsumer):
    """Judges each command against the game in memory, and answers once it is stored."""

    play: Play

    async def connect(self) -> None:
        try:
            self.visitor = await identify(self)
            game_id = self.scope["url_route"]["kwargs"]["game_id"]
            self.play = await query(visible_play, self.visitor, game_id)
            is_theirs = self.play.game.is_played_by(self.visitor)
        except Refusal:
            is_theirs = False
        if not is_theirs:
            await self.close()
            return
        self.bucket = CommandBucket()
        self.adviser = Adviser(self.play.game, self.visitor)
        await self.open()
        self.audience = Audience(self.play, self.tell_of_watchers)
        # It refers back to this consumer, which would keep the game until a full collection.
        self.on_end.callback(delattr, self, "audience")
        await self.say(states.opening_state(self.play))
        self.subscriptions.add(f"audience.{game_id}", self.audience.hear)
        self.take_over()

    def tell_of_watchers(self, count: int) -> None:
        spawn(self.say({"type": "watchers", "count": count}))

    def take_over(self) -> None:
        """Closes older sockets on this game. If one never hears, the log still keeps order."""
        topic, opened_at = f"player.{self.play.game.pk}", time.time()

        def give_way(item: news.News) -> None:
            if item["opened_at"] > opened_at:
                self.hang_up(CLOSE_TAKEN_OVER)

        self.subscriptions.add(topic, give_way)
        news.publish(topic, {"opened_at": opened_at})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(bytes_data or (text_data or "").encode()) > MAX_MESSAGE_BYTES:
            self.hang_up(CLOSE_TOO_BIG)
        if not self.is_open:
            return
        try:
            await self.answer(parse_command(text_data))
        except Refusal as refusal:
            await self.refuse(seq_of(text_data), refusal)
        except Game.DoesNotExist:  # deleted, with its player's account
            self.hang_up(CLOSE_SESSION_ENDED)

    async def answer(self, request: Request) -> None:
        search = None
        if not self.play.has(*request):
            self.bucket.spend()
            search = await self.obey(request)
        if request.order.action is not Action.HINT:
            await self.say(states.state(self.play, ack=request.seq))
            return
        asked_at = self.play.hinted[request.seq]
        search = search or await self.adviser.ask(asked_at)
        await self.say(states.state(self.play, ack=request.seq))
        spawn(self.send_hint(asked_at, search))

    async def obey(self, request: Request) -> Future[Advice] | None:
        """Stores the command unless the log already has it. Returns a new hint's search."""
        play, search = self.play, None
        if request.seq > play.history.seq + 1:
            await query(play.catch_up)
        while settlement := play.settlement():
            await self.store(settlement)
        if request.seq == play.history.seq + 1:
            write = play.prepare(request.order)
            if request.order.action is Action.HINT:
                # Before it is stored, so that a busy solver does not cost the rank.
                search = await self.adviser.ask(write.history)
            await self.store(write)
        if not play.has(*request):
            raise Stale(next_seq=play.history.seq + 1)
        return search

    async def store(self, write: Write) -> None:
        """Afterwards the game in memory has either `write`, or what was stored in its place."""
        try:
            await writer.commit(write)
        except writer.Conflict:
            await query(self.play.catch_up)
            if self.play.history.seq < write.history.seq:  # no rival: the database refused it
                raise Unavailable from None
        else:
            self.play.accept(write)
            self.audience.publish()
            if write.history.status is Status.WON and not self.play.unranked_reason():
                news.publish(f"board.{write.game.daily_id or write.game.layout.number}", {})

    async def send_hint(self, history: History, search: Future[Advice]) -> None:
        await self.say(await self.adviser.message(history, search))

    async def refuse(self, seq: int | None, refusal: Refusal) -> None:
        state = states.state(self.play)
        await self.say({"type": "error", "seq": seq, **refusal.as_json(), "state": state})
