"""The table's socket: who is there, and what they point at, suggest and say.

It is an ordinary Channels consumer. Each table has a group, and a message to the group calls the
method that its "type" names on each member. The cards move on the game's playing socket.
"""

import asyncio
from contextlib import suppress
from typing import Annotated, Any, Literal

from django.conf import settings
from django.utils import translation
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from accounts.access.sockets import identify
from core.limits import Bucket
from core.realtime.background import spawn
from core.realtime.queries import query
from core.realtime.sockets import CLOSE_NO_LONGER_ALLOWED, CLOSE_TOO_MUCH, JsonConsumer
from core.realtime.sweeps import Sweep
from core.refusals import Refusal, Unavailable
from games.engine.moves import parse_move
from games.reactions import REACTIONS, Reaction
from games.refusals import SeatLost, SeatWithToken
from modes.tables import presence
from modes.tables.models import MOST_VISITORS, Seat, Table
from modes.tables.refusals import NoSuchTable, NotSeated, PointingTooFast, UnreadableGesture
from modes.tables.seats import group_of, require_seat
from modes.tables.selectors import Seats, find_table, find_tables, seats_of


class Point(BaseModel):
    type: Literal["point"]
    card: Annotated[str, Field(pattern="^[A2-9TJQK][CDHS]$")] | None  # None lets go


class Suggest(BaseModel):
    type: Literal["suggest"]
    move: Annotated[str, AfterValidator(lambda text: str(parse_move(text)))] | None
    seq: int | None = Field(None, ge=0, lt=2**31)  # of the position that it is meant for


class Decline(BaseModel):
    type: Literal["decline"]
    from_seat: int = Field(ge=1, le=MOST_VISITORS)  # whose suggestion it is


class React(BaseModel):
    type: Literal["react"]
    reaction: Reaction


Gesture = Point | Suggest | Decline | React
_GESTURE: TypeAdapter[Gesture] = TypeAdapter(Gesture)


class GestureBucket(Bucket):
    RATE = 5
    BURST = 30


class RefusalBucket(Bucket):
    """The limit on messages that are refused, past which the socket is closed."""

    RATE = 5
    BURST = 200


class TableConsumer(JsonConsumer):
    """Passes a seat's gestures on to the other seats, and says who is at the table."""

    seat: Seat | None = None
    seats: Seats | None = None  # as last sent

    async def connect(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.visitor = await identify(self)
        if self.visitor.by_token:
            raise SeatWithToken
        self.gestures, self.refusals = GestureBucket(), RefusalBucket()
        await self.channel_layer.group_add(group_of(self.table_id), self.channel_name)
        self.seat = await query(presence.arrive, self.visitor, self.table_id)
        await self.accept()
        await self.send_seats()
        self.on_end.enter_context(HEARTBEAT.checking(self, self.catch_up))

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(group_of(self.table_id), self.channel_name)
        if self.seat:
            with suppress(Unavailable):  # the mark runs out by itself
                await query(presence.depart, self.seat)

    # From the client

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        """Answers a message that is refused with the reason, and stays open."""
        try:
            if settings.FREECELL_RATE_LIMITS and not self.gestures.take():
                raise PointingTooFast
            await self.receive_json(await self.decode_json(text_data or ""))
        except Refusal as refusal:
            await self.send_json({"type": "error", **refusal.as_json()})
            if not self.refusals.take():
                self.hang_up(CLOSE_TOO_MUCH)

    @classmethod
    async def decode_json(cls, text_data: str) -> dict[str, Any]:
        """Returns a gesture with its own fields alone, so that no free text is passed on."""
        try:
            return _GESTURE.validate_json(text_data).model_dump(mode="json", exclude_unset=True)
        except ValidationError:
            raise UnreadableGesture from None

    async def receive_json(self, content: dict[str, Any], **kwargs: Any) -> None:
        if content["type"] == "react":
            await asyncio.to_thread(REACTIONS.spend, self.visitor)
        if self.seat and self.is_open:
            event = {"type": "table.gesture", "gesture": {**content, "seat": self.seat.number}}
            await self.channel_layer.group_send(group_of(self.table_id), event)

    # From the group

    async def table_gesture(self, event: dict[str, Any]) -> None:
        if self.seat and event["gesture"]["seat"] != self.seat.number:
            await self.send_json(event["gesture"])

    async def table_changed(self, event: dict[str, Any]) -> None:
        await self.send_seats()

    async def send_seats(self) -> None:
        """Reads the seats and sends them if they are new, or closes if this one has been lost."""
        try:
            table = await query(find_table, self.table_id)
            seat = require_seat(table, self.visitor)
            if not seat.is_present:  # another of this player's sockets has closed
                await query(presence.arrive, self.visitor, self.table_id)
                table = await query(find_table, self.table_id)
            seats = seats_of(table)
            if seats != self.seats:
                self.seats = seats
                await self.send_json({"type": "table", **seats, "you": seat.number})
        except (NoSuchTable, NotSeated):
            self.hang_up(CLOSE_NO_LONGER_ALLOWED, {"type": "refused", **SeatLost().as_json()})
        except Unavailable:
            pass  # the database is down, and `catch_up` will try again

    def catch_up(self, cause: None) -> None:
        """Sends this socket the group's message that it has missed."""
        spawn(self.channel_layer.send(self.channel_name, {"type": "table.changed"}))


def _keep_present(sockets: set[TableConsumer]) -> dict[TableConsumer, None]:
    """Renews the sockets' marks, and returns those whose table is not as they last sent it."""
    presence.stay([socket.seat.pk for socket in sockets if socket.seat and socket.is_open])
    tables = find_tables({socket.table_id for socket in sockets})
    return {socket: None for socket in sockets if _is_behind(socket, tables.get(socket.table_id))}


def _is_behind(socket: TableConsumer, table: Table | None) -> bool:
    with translation.override(socket.language):  # as its guests were named when it sent them
        return socket.seats != (seats_of(table) if table else None)


# One round serves all a process's sockets. It also finds a ban, and what was lost with Redis.
HEARTBEAT = Sweep(5, _keep_present)
