"""Daphne, as the site runs it. Importing this installs Twisted's reactor."""

import asyncio
import gc
import logging
from typing import Any

from daphne.server import Server  # before Twisted, whose reactor it chooses
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from core.live.sockets import CLOSE_RESTARTING, SiteConsumer

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 10
_WORTH_COLLECTING = 300  # closed sockets


class _LimitedInwards(WebSocketProtocol):  # type: ignore[misc]
    """Autobahn has one size limit for both directions, and a long game's history is far over it."""

    maxMessagePayloadSize: int  # noqa: N815

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit


class SiteServer(Server):  # type: ignore[misc]
    """Finishes what it has begun before it stops, and makes full garbage collections rare.

    A full collection stops play for most of a second at 2,000 open games, and by default comes
    twice a minute. It mostly frees Daphne's reference cycles, about 14 KiB for each closed socket.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._ports: list[Any] = []
        self._closed_sockets = 0

    def run(self) -> None:
        gc.freeze()
        gc.set_threshold(2000, 5, 200)
        super().run()

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._closed_sockets += isinstance(protocol, WebSocketProtocol)

    def application_checker(self) -> None:
        super().application_checker()
        # A collection takes time for each open socket, so it waits for twice as many closed ones.
        if self._closed_sockets > max(2 * len(SiteConsumer.running), _WORTH_COLLECTING):
            self._closed_sockets = 0
            gc.collect()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        self.ws_factory.protocol = _LimitedInwards
        # Or a message that is too large would end its connection without the close code, 1009.
        self.ws_factory.setProtocolOptions(failByDrop=False)

    def kill_all_applications(self) -> Any:
        """Twisted waits for this on SIGTERM and Ctrl-C."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        logger.info("Stopping: finishing the work of %d connections.", len(self._running()))
        for port in self._ports:
            port.stopListening()
        deadline = asyncio.get_running_loop().time() + DRAIN_SECONDS
        while self._running() and asyncio.get_running_loop().time() < deadline:
            for consumer in SiteConsumer.running:
                consumer.hang_up_when_idle(CLOSE_RESTARTING)
            await asyncio.sleep(0.05)
        for task in self._running():
            task.cancel()
        await asyncio.sleep(0.1)  # for the last answers to leave

    def _running(self) -> list["asyncio.Task[None]"]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]
