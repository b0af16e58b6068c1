"""A player's socket on their duel. While they are seeking, closing it cancels that."""

import asyncio
import secrets
from contextlib import suppress

from django.utils import timezone

from accounts.sockets import identify
from core.realtime.background import spawn
from core.realtime.feeds import Feed
from core.realtime.queries import long_query, query
from core.realtime.sockets import ListeningConsumer
from core.refusals import Refusal
from games.engine.history import Status
from games.live.watching import GameFeed
from games.play.progress import Progress
from modes.duels import seeking, states
from modes.duels.models import Duel, Kind, Seek, Side, topic_of
from modes.duels.states import DuelPhase

_WHEN_QUIET_SECONDS = 20
_TIMELESS = {"starts_in_ms": None, "ends_in_ms": None, "open_for_ms": None}


class SideFeed(Feed):
    """Its key is the id of a seek, and then of the side that the seek becomes."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.own: Seek | Side | None = None
        self.steps: list[Progress] = []
        self._live_rival: GameFeed | None = None
        self._read_whole: str | None = None  # the game whose steps cannot change
        self._alarm: asyncio.TimerHandle | None = None
        self._subscriptions.add(topic_of(key), lambda item: self.mark_stale())

    async def refresh(self) -> None:
        found = await query(seeking.find, self.key)
        own = (
            next(it for it in found.people if it.pk == self.key)
            if isinstance(found, Duel)
            else found
        )
        if isinstance(own, Side) and (game := states.game_to_follow(own)):
            if own.duel.kind == Kind.LIVE:
                self._live_rival = self._live_rival or GameFeed.join(game.pk, self._take_progress)
            elif game.pk != self._read_whole:
                self.steps = await (long_query if game.is_long else query)(states.steps_of, game)
                self._read_whole = game.pk if own.rival.is_over else None
        else:
            self._stop_following()
        self.own = own
        self._unfold()

    def seconds_to_refresh(self) -> float:
        """Against a finished attempt, nobody else can change anything."""
        is_quiet = isinstance(self.own, Side) and self.own.rival.is_over
        return _WHEN_QUIET_SECONDS if is_quiet else super().seconds_to_refresh()

    def close(self) -> None:
        super().close()
        self._stop_following()
        if self._alarm:
            self._alarm.cancel()

    def _unfold(self) -> None:
        """Tells of the present, and wakes at the start or for the rival's next step."""
        self.mark_changed()
        if self._alarm:
            self._alarm.cancel()
        if not (isinstance(own := self.own, Side) and own.game and not own.is_over):
            return
        later = asyncio.get_running_loop().call_later
        if states.phase_of(own) is DuelPhase.COUNTDOWN:
            self._alarm = later(-own.game.ms_at(timezone.now()) / 1000, self.mark_stale)
        elif (known_ms := states.unfolded_ms(own)) < 0:  # nothing announces a first look
            self._alarm = later(super().seconds_to_refresh(), self.mark_stale)
        else:
            end_ms = own.rival.entrant and own.rival.entrant.elapsed_ms
            moments = [*(step.elapsed_ms for step in self.steps), end_ms or 0]
            if next_ms := next((it for it in moments if it > known_ms), None):
                self._alarm = later((next_ms - known_ms) / 1000, self._unfold)

    async def _take_progress(self, feed: GameFeed) -> None:
        if state := feed.state:
            home = sum(state["foundations"].values())
            self.steps = [Progress(state["elapsed_ms"], home, state["moves"])]
            # A game that has ended has a stored outcome, which must be read.
            (self.mark_changed if state["status"] == Status.PLAYING else self.mark_stale)()

    def _stop_following(self) -> None:
        if self._live_rival:
            self._live_rival.leave(self._take_progress)
        self._live_rival = None


class DuelConsumer(ListeningConsumer):
    told: object = None

    async def connect(self) -> None:
        duel_id = self.scope["url_route"]["kwargs"]["duel_id"]
        try:
            visitor = await identify(self)
            own = await query(seeking.own_part, visitor, duel_id, as_stored=True)
            if isinstance(own, Seek) and not visitor.by_token:  # which only listens
                await self.hold(own)
        except Refusal as refusal:
            await self.decline(refusal)
            return
        await self.open()
        feed = SideFeed.join(own.pk, self.tell)
        feed.mark_stale()  # the table's first look may have started the clock since it read
        self.on_end.callback(feed.leave, self.tell)

    async def hold(self, seek: Seek) -> None:
        row, name = Seek.objects.filter(pk=seek.pk), secrets.token_hex(8)
        await query(row.update, socket=name, left_at=None)

        async def leave() -> None:
            with suppress(Refusal):  # the filter leaves the mark of a newer socket alone
                await query(row.filter(socket=name).update, left_at=timezone.now())

        self.on_end.callback(lambda: spawn(leave()))

    async def tell(self, feed: SideFeed) -> None:
        if feed.own:
            state = states.duel_state(feed.own, feed.steps)
            if (timeless := {**state, **_TIMELESS}) != self.told:
                self.told = timeless
                await self.say(state)
