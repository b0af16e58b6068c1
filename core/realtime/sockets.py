"""The base classes of the site's sockets.

Start a new socket from `JsonConsumer`, as `accounts.consumers` does. `FastConsumer` is for where
the cost of a message matters: play, and what a crowd follows.
"""

import asyncio
import json
from collections import deque
from contextlib import ExitStack, suppress
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncJsonWebsocketConsumer, AsyncWebsocketConsumer
from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import get_language

from core import metrics
from core.realtime import pubsub
from core.realtime.background import spawn
from core.realtime.limits import address_of
from core.refusals import BadToken, RateLimited, Refusal

MAX_MESSAGE_BYTES = 4096

CLOSE_TAKEN_OVER = 4001
CLOSE_RESTARTING = 4012
CLOSE_SESSION_ENDED = 4401  # before the socket is open, `serve` answers HTTP 401
CLOSE_NOT_YOURS_TO_SEND = 4403
CLOSE_NO_LONGER_ALLOWED = 4410
CLOSE_TOO_BIG = 4413  # under `serve`, Daphne closes it first, with 1009
CLOSE_TOO_MUCH = 4429  # before the socket is open, `serve` answers HTTP 429

_MOST_READ_AHEAD = 500

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def encode(message: object) -> str:
    """Returns a message as compact JSON."""
    return _ENCODER.encode(message)


class BaseConsumer(AsyncWebsocketConsumer):
    """The rules that every socket keeps, whichever receive loop it has.

    - An address may open only so many.
    - A `Refusal` from `connect` declines the socket, with the right HTTP status.
    - `hang_up` closes it from outside a handler, as when its session ends or the server stops.
    - Whatever is put in `on_end` or `subscriptions` is undone when it ends, even by a crash.
    """

    running: ClassVar[set["BaseConsumer"]] = set()

    def __init__(self) -> None:
        super().__init__()
        self.language = get_language()  # active in its handlers, but not in what calls it back
        self.is_open = False
        self._is_busy = False
        self._close_when_idle: int | None = None
        self.subscriptions = pubsub.Subscriptions()
        self.on_end = ExitStack()
        # Its place among its address's sockets, which closing this gives back early.
        self.place_at_address = self.on_end.enter_context(ExitStack())

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.running.add(self)
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.is_open = False
            self.running.remove(self)
            self.subscriptions.cancel()
            self.on_end.close()

    async def dispatch(self, message: Any) -> None:
        self._is_busy = True
        await super().dispatch(message)
        self._is_busy = False
        if self._close_when_idle:
            self.hang_up(self._close_when_idle)

    async def websocket_connect(self, message: Any) -> None:
        self.address = address_of((self.scope.get("client") or [""])[0])
        if not self.address.may_open(type(self)):
            await self.close(CLOSE_TOO_MUCH)
            return
        self.place_at_address.enter_context(self.address.holding(type(self)))
        try:
            await super().websocket_connect(message)
        except Refusal as refusal:
            await self.decline(refusal)
        except ObjectDoesNotExist:  # deleted between being found and being read
            await self.close()

    async def decline(self, refusal: Refusal) -> None:
        """Closes a socket that was never accepted. The server makes the code an HTTP status."""
        if isinstance(refusal, BadToken):
            await self.close(CLOSE_SESSION_ENDED)
        else:
            await self.close(CLOSE_TOO_MUCH if isinstance(refusal, RateLimited) else None)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        await super().accept(*args, **kwargs)
        self.is_open = True
        self.on_end.enter_context(metrics.SOCKETS.labels(type(self).__name__).track_inprogress())

    async def say_text(self, text: str) -> None:
        """Sends text, or does nothing once the socket is closing."""
        if self.is_open:
            with suppress(Disconnected):  # the client has gone, and its disconnect comes next
                await self.send(text_data=text)

    def hang_up(self, code: int, farewell: object = None) -> None:
        """Closes the socket. From this moment, nothing but `farewell` is sent."""
        if self.is_open:
            self.is_open = False
            spawn(self._close_after(farewell, code))

    def hang_up_when_idle(self, code: int) -> None:
        """Closes the socket once its handler returns, so that a stored command is answered."""
        self._close_when_idle = code
        if not self._is_busy:
            self.hang_up(code)

    async def _close_after(self, farewell: object, code: int) -> None:
        if farewell:
            with suppress(Disconnected):
                await self.send(text_data=encode(farewell))
        await self.close(code)


class JsonConsumer(BaseConsumer, AsyncJsonWebsocketConsumer):
    """Channels' own JSON consumer, with its loop and its groups, under the site's rules."""

    async def send_json(self, content: Any, close: bool = False) -> None:
        """Sends a message, unless the socket is closing."""
        with suppress(Disconnected):
            if self.is_open:
                await super().send_json(content, close)


class _FastLoop(AsyncWebsocketConsumer):
    """A receive loop in place of Channels' own, which would double the cost of a message.

    For each message that loop starts a task to listen to the channel layer, and visits a thread
    to tidy database connections. Here `pubsub` does the first and `query` the second.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self._receive = scope, send, receive
        self._read_ahead: deque[Any] = deque()
        while True:
            message = self._read_ahead.popleft() if self._read_ahead else await receive()
            if message["type"] == "websocket.disconnect":
                return
            await self.dispatch(message)

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def client_leaves(self) -> None:
        """Waits until the client disconnects, so that a handler that is waiting can give up.

        It reads ahead to find out, so cancel it before the handler returns.
        """
        while not self.has_been_left:
            if len(self._read_ahead) >= _MOST_READ_AHEAD:
                await asyncio.Future()
            self._read_ahead.append(await self._receive())

    @property
    def has_been_left(self) -> bool:
        """Whether `client_leaves` has read a disconnect."""
        return bool(self._read_ahead) and self._read_ahead[-1]["type"] == "websocket.disconnect"


class FastConsumer(BaseConsumer, _FastLoop):
    """A socket on the fast loop. It has no channel, and listens through `subscriptions`."""

    async def say(self, message: object) -> None:
        """Sends a message as JSON, or does nothing once the socket is closing."""
        await self.say_text(encode(message))


class ListeningConsumer(FastConsumer):
    """A socket on the fast loop on which only the server speaks."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.hang_up(CLOSE_NOT_YOURS_TO_SEND)
