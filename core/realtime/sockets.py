"""What all the site's sockets share."""

import asyncio
import json
from collections import deque
from contextlib import ExitStack, suppress
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import ObjectDoesNotExist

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
    return _ENCODER.encode(message)


class SiteConsumer(AsyncWebsocketConsumer):
    """Sends JSON, hears news, and undoes whatever is put in `on_end` when the socket closes."""

    running: ClassVar[set["SiteConsumer"]] = set()

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        self._is_busy = False
        self._close_when_idle: int | None = None
        self.subscriptions = pubsub.Subscriptions()
        self.on_end = ExitStack()
        # Its place among its address's sockets, which closing this gives back early.
        self.place_at_address = self.on_end.enter_context(ExitStack())
        self._read_ahead: deque[Any] = deque()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' receive loop, which would double the cost of a message.

        For each message that loop starts a task to listen to the channel layer, and visits a
        thread to tidy database connections. Here `news` does the first and `query` the second.
        """
        self.scope, self.base_send, self._receive = scope, send, receive
        self.running.add(self)
        try:
            while True:
                message = self._read_ahead.popleft() if self._read_ahead else await receive()
                if message["type"] == "websocket.disconnect":
                    break
                self._is_busy = True
                await getattr(self, get_handler_name(message))(message)
                self._is_busy = False
                if self._close_when_idle:
                    self.hang_up(self._close_when_idle)
        finally:
            self.is_open = False
            self.running.remove(self)
            self.subscriptions.cancel()
            self.on_end.close()

    async def websocket_connect(self, message: Any) -> None:
        self.address = address_of((self.scope.get("client") or [""])[0])
        if self.address.may_open(type(self)):
            self.place_at_address.enter_context(self.address.holding(type(self)))
            try:
                await self.connect()
            except ObjectDoesNotExist:  # deleted between being found and being read
                await self.close()
        else:
            await self.close(CLOSE_TOO_MUCH)

    async def client_leaves(self) -> None:
        """Returns once it has. A handler that waits can so give up; cancel this before it ends."""
        while not self.has_been_left:
            if len(self._read_ahead) >= _MOST_READ_AHEAD:
                await asyncio.Future()
            self._read_ahead.append(await self._receive())

    @property
    def has_been_left(self) -> bool:
        return bool(self._read_ahead) and self._read_ahead[-1]["type"] == "websocket.disconnect"

    async def decline(self, refusal: Refusal) -> None:
        if isinstance(refusal, BadToken):
            await self.close(CLOSE_SESSION_ENDED)
        else:
            await self.close(CLOSE_TOO_MUCH if isinstance(refusal, RateLimited) else None)

    async def open(self) -> None:
        await self.accept()
        self.is_open = True

    async def say(self, message: object) -> None:
        await self.say_text(encode(message))

    async def say_text(self, text: str) -> None:
        if self.is_open:
            with suppress(Disconnected):  # the client has gone, and its disconnect comes next
                await self.send(text_data=text)

    def hang_up(self, code: int, farewell: object = None) -> None:
        """From this moment nothing more is read, and nothing but `farewell` is said."""
        if self.is_open:
            self.is_open = False
            spawn(self._leave(code, farewell))

    def hang_up_when_idle(self, code: int) -> None:
        """A command that is being stored is answered first."""
        self._close_when_idle = code
        if not self._is_busy:
            self.hang_up(code)

    async def _leave(self, code: int, farewell: object) -> None:
        if farewell:
            with suppress(Disconnected):
                await self.send(text_data=encode(farewell))
        await self.close(code)


class ListeningConsumer(SiteConsumer):
    """A socket on which only the server speaks."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.hang_up(CLOSE_NOT_YOURS_TO_SEND)
