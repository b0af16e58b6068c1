"""The room's socket: who is there, and how far each has got."""

import asyncio
import secrets
from contextlib import suppress

from django.utils import timezone

from accounts.sockets import identify
from accounts.visitors import Visitor
from core.realtime import pubsub
from core.realtime.background import spawn
from core.realtime.feeds import Feed
from core.realtime.queries import query
from core.realtime.sockets import ListeningConsumer, encode
from core.refusals import Refusal
from games.engine.history import Status
from games.live.watching import GameFeed
from games.wire.states import State
from modes.races.models import HEARTBEAT, Race, Seat
from modes.races.rooms import settled_race
from modes.races.selectors import find_race
from modes.races.states import race_state


class RoomFeed(Feed):
    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.race: Race | None = None
        self.games: dict[str, State] = {}
        self._feeds: dict[str, GameFeed] = {}
        self._for_onlookers: tuple[object, str] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._subscriptions.add(f"race.{key}", lambda item: self.mark_stale())

    async def refresh(self) -> None:
        self.race = race = await query(_read, self.key)
        playing = {seat.game_id for seat in race.seats.all() if seat.game_id and not seat.is_over}
        for game_id in playing - self._feeds.keys():
            self._feeds[game_id] = GameFeed.join(game_id, self._take_progress)
        for game_id in self._feeds.keys() - playing:
            self._feeds.pop(game_id).leave(self._take_progress)
        self._wake_at_next_phase(race)
        self.mark_changed()

    def close(self) -> None:
        super().close()
        if self._alarm:
            self._alarm.cancel()
        for feed in self._feeds.values():
            feed.leave(self._take_progress)

    def mark_changed(self) -> None:
        self._for_onlookers = None
        super().mark_changed()

    def message_for(self, race: Race, visitor: Visitor) -> tuple[object, str]:
        """What to compare with the last that was sent, and the text. Onlookers share one."""
        is_onlooker = not race.seat_of(visitor)
        if is_onlooker and self._for_onlookers:
            return self._for_onlookers
        state = race_state(race, self.games, visitor)
        message = ({**state, "starts_in_ms": None, "ends_in_ms": None}, encode(state))
        if is_onlooker:
            self._for_onlookers = message
        return message

    @property
    def is_loaded(self) -> bool:
        return self.games.keys() >= self._feeds.keys()

    async def _take_progress(self, feed: GameFeed) -> None:
        if feed.state:
            self.games[feed.key] = feed.state
            # A game that has ended has a stored outcome and a place, which must be read.
            (self.mark_changed if feed.state["status"] == Status.PLAYING else self.mark_stale)()

    def _wake_at_next_phase(self, race: Race) -> None:
        if self._alarm:
            self._alarm.cancel()
        now = timezone.now()
        if ahead := [
            moment - now for moment in (race.starts_at, race.ends_at) if moment and moment > now
        ]:
            self._alarm = asyncio.get_running_loop().call_later(
                ahead[0].total_seconds(), self.mark_stale
            )


class RoomConsumer(ListeningConsumer):
    told: object = None

    async def connect(self) -> None:
        self.race_id = self.scope["url_route"]["kwargs"]["race_id"]
        try:
            self.visitor = await identify(self)
            await query(find_race, self.race_id)
        except Refusal as refusal:
            await self.decline(refusal)
            return
        await self.open()
        self.presence: asyncio.Task[None] | None = None
        self.on_end.callback(RoomFeed.join(self.race_id, self.tell).leave, self.tell)

    async def tell(self, room: RoomFeed) -> None:
        if not (room.race and room.is_loaded and self.is_open):
            return
        if not self.visitor.by_token:  # which only listens
            self.keep_seat(room.race.seat_of(self.visitor))
        timeless, text = room.message_for(room.race, self.visitor)
        if timeless != self.told:
            self.told = timeless
            await self.say_text(text)

    def keep_seat(self, seat: Seat | None) -> None:
        if seat and (not self.presence or self.presence.done()):
            self.presence = spawn(_be_present(seat))
            self.on_end.callback(self.presence.cancel)


def _read(race_id: str) -> Race:
    """Reads all that its states need, since they are made where no query can be."""
    race = settled_race(race_id)
    _ = race.rematch_blocks, race.series_seats
    return race


async def _be_present(seat: Seat) -> None:
    """Marks the seat as present until cancelled. If the process dies, the mark runs out."""
    row, name, topic = Seat.objects.filter(pk=seat.pk), secrets.token_hex(8), f"race.{seat.race_id}"
    try:
        while True:
            with suppress(Refusal):
                if not await query(row.update, socket=name, seen_at=timezone.now()):
                    return
                pubsub.publish(topic, {})
            await asyncio.sleep(HEARTBEAT.total_seconds())
    except asyncio.CancelledError:
        with suppress(Refusal):  # the filter leaves the mark of a newer socket alone
            await query(row.filter(socket=name).update, seen_at=None)
            pubsub.publish(topic, {})
        raise
