"""What all the site's sockets share."""

import json
from contextlib import ExitStack, suppress
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from core.live import news
from core.live.background import spawn

MAX_MESSAGE_BYTES = 4096

CLOSE_TAKEN_OVER = 4001
CLOSE_RESTARTING = 4012
CLOSE_SESSION_ENDED = 4401
CLOSE_NOT_YOURS_TO_SEND = 4403
CLOSE_TOO_BIG = 4413  # under `serve`, Daphne closes it first, with 1009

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
        self._last_word: int | None = None
        self.subscriptions = news.Subscriptions()
        self.on_end = ExitStack()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would double the cost of a message.

        It starts a task for each, to listen to the channel layer too, which `news` does for the
        whole process. And it visits a thread to tidy database connections, which `query` does.
        """
        self.scope, self.base_send = scope, send
        self.running.add(self)
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                self._is_busy = True
                await getattr(self, get_handler_name(message))(message)
                self._is_busy = False
                if self._last_word:
                    self.hang_up(self._last_word)
        finally:
            self.is_open = False
            self.running.remove(self)
            self.subscriptions.cancel()
            self.on_end.close()

    async def open(self) -> None:
        await self.accept()
        self.is_open = True

    async def say(self, message: object) -> None:
        await self.say_text(encode(message))

    async def say_text(self, text: str) -> None:
        if self.is_open:
            with suppress(Disconnected):  # the client is leaving, and word of it is on its way
                await self.send(text_data=text)

    def hang_up(self, code: int) -> None:
        """From this moment nothing more is read or said."""
        if self.is_open:
            self.is_open = False
            spawn(self.close(code))

    def hang_up_when_idle(self, code: int) -> None:
        """A command that is being stored is answered first."""
        self._last_word = code
        if not self._is_busy:
            self.hang_up(code)


class ListeningConsumer(SiteConsumer):
    """A socket on which only the server speaks."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.hang_up(CLOSE_NOT_YOURS_TO_SEND)
