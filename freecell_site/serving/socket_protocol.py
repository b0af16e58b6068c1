"""Daphne's WebSocket protocol, as the site runs it."""

import asyncio
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.ws_protocol import WebSocketProtocol

from core.api import BAD_TOKEN_CHALLENGE
from core.realtime.sockets import CLOSE_SESSION_ENDED, CLOSE_TOO_MUCH

_READ_BYTES = 1024  # about twenty commands, which take a millisecond to take apart
_MOST_QUEUED = 500  # messages that the consumer has not come to
_REST_SECONDS = 0.005
_STATUS_BEFORE_OPENING = {CLOSE_SESSION_ENDED: 401, CLOSE_TOO_MUCH: 429}


class SiteProtocol(WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int  # noqa: N815

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self.transport.bufferSize = _READ_BYTES

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Reads a flood a little at a time, and leaves the rest of it with its sender."""
        super().dataReceived(data)
        if self.state == self.STATE_OPEN and (len(data) >= _READ_BYTES or self._is_behind()):
            self.transport.stopReading()
            self._read_on_soon()

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        """Sends a message of any size. Autobahn's one limit is meant only for what comes in."""
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit

    def serverReject(self, status: int = 403) -> None:  # noqa: N802
        self.handshake_deferred.errback(ConnectionDeny(status))  # type: ignore[no-untyped-call]
        del self.handshake_deferred
        self.server.protocol_disconnected(self)

    def sendHttpErrorResponse(self, code: int, reason: str, headers: Any = None) -> None:  # noqa: N802
        challenge = [("WWW-Authenticate", BAD_TOKEN_CHALLENGE)] if code == 401 else []
        super().sendHttpErrorResponse(code, reason, [*(headers or []), *challenge])

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_CONNECTING and message.get("code") in _STATUS_BEFORE_OPENING:
            self.serverReject(_STATUS_BEFORE_OPENING[message["code"]])
        else:
            super().handle_reply(message)

    def _is_behind(self) -> bool:
        return bool(self.application_queue.qsize() > _MOST_QUEUED)

    def _read_on_soon(self) -> None:
        asyncio.get_running_loop().call_later(_REST_SECONDS, self._read_on)

    def _read_on(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            self._read_on_soon()
        else:
            self.transport.resumeProducing()
