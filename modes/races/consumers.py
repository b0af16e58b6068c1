"""The room's socket: who is there, and how far each has got."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone, translation

from accounts.access.sockets import identify
from accounts.visitors import Visitor
from core.realtime import pubsub
from core.realtime.background import spawn
from core.realtime.queries import query
from core.refusals import Refusal
from games.contests.feeds import ContestConsumer, ContestFeed, Update
from modes.races.models import HEARTBEAT, Race, Seat
from modes.races.places import last_chances
from modes.races.rooms import settled_race
from modes.races.selectors import find_race
from modes.races.states import race_state


class RaceFeed(ContestFeed[Race]):
    """A room, for all in this process who have it open."""

    def __init__(self, key: str) -> None:
        super().__init__(key, f"race.{key}")
        self._for_onlookers: dict[str, Update] = {}  # by language

    async def read(self) -> Race:
        return await query(_read, self.key)

    def games_to_follow(self, race: Race) -> list[str]:
        return [seat.running_game.pk for seat in race.seats.all() if seat.running_game]

    def next_alarm(self, race: Race) -> tuple[float, Callable[[], None]] | None:
        now = timezone.now()
        moments = (race.starts_at, race.ends_at, *last_chances(race))
        ahead = [moment for moment in moments if moment and moment > now]
        return ((min(ahead) - now).total_seconds(), self.mark_stale) if ahead else None

    def mark_changed(self) -> None:
        self._for_onlookers.clear()
        super().mark_changed()

    def update_for(self, race: Race, visitor: Visitor, language: str) -> Update:
        """Returns the room as the visitor is told it. Onlookers who share a language share one."""
        if race.seat_of(visitor):
            return self._update(race, visitor, language)
        if language not in self._for_onlookers:
            self._for_onlookers[language] = self._update(race, visitor, language)
        return self._for_onlookers[language]

    def _update(self, race: Race, visitor: Visitor, language: str) -> Update:
        with translation.override(language):  # for the names of guests, and of those who have gone
            return Update(race_state(race, self.games, visitor))


class RoomConsumer(ContestConsumer):
    async def connect(self) -> None:
        self.race_id = self.scope["url_route"]["kwargs"]["race_id"]
        self.visitor = await identify(self)
        await query(find_race, self.race_id)
        await self.accept()
        self.presence: asyncio.Task[None] | None = None
        self.on_end.callback(RaceFeed.join(self.race_id, self.tell).leave, self.tell)

    async def tell(self, feed: RaceFeed) -> None:
        if not (feed.stored and feed.is_loaded and self.is_open):
            return
        if not self.visitor.by_token:  # which only listens
            self.keep_seat(feed.stored.seat_of(self.visitor))
        await self.send_if_changed(feed.update_for(feed.stored, self.visitor, self.language))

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
