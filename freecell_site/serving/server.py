"""Daphne, as the site runs it. Importing this installs Twisted's reactor."""

import asyncio
import gc
import logging
import socket
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from daphne.server import Server, twisted_loop  # before Twisted, whose reactor it chooses
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from core.realtime import pubsub
from core.realtime.background import spawn
from core.realtime.sockets import CLOSE_RESTARTING, MAX_MESSAGE_BYTES, BaseConsumer
from freecell_site.serving.http_protocol import SiteHTTPFactory
from freecell_site.serving.socket_protocol import SiteProtocol

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 10
_LAST_REQUESTS_SECONDS = 0.3  # for a connection that has been accepted to say what it wants
# A move changes threads several times, and each time waits this long for a page that is rendering.
_SWITCH_SECONDS = 0.0001
_WORTH_COLLECTING = 300  # closed sockets


class SiteServer(Server):  # type: ignore[misc]
    """A Daphne that finishes its requests before it stops, and seldom collects all garbage.

    A full collection stops play for most of a second at 2,000 open games, and by default comes
    twice a minute. It mostly frees Daphne's reference cycles, about 14 KiB for each closed socket.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        sizes = {f"websocket_max_{part}_size": MAX_MESSAGE_BYTES for part in ("message", "frame")}
        super().__init__(*args, **kwargs | sizes)
        self._ports: list[Any] = []
        self._closed_sockets = 0

    def run(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.freeze()
        gc.set_threshold(2000, 5, 200)
        twisted_loop.call_soon(pubsub.send_from_this_loop)
        super().run()

    def start_with(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs `work` on the event loop, once the server has started."""
        twisted_loop.call_soon(lambda: spawn(work()))

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._closed_sockets += isinstance(protocol, WebSocketProtocol)

    def application_checker(self) -> None:
        self._drop_broken_responses()
        _keep_going(super().application_checker, self.application_checker)
        # A collection takes time for each open socket, so it waits for twice as many closed ones.
        if self._closed_sockets > max(2 * len(BaseConsumer.running), _WORTH_COLLECTING):
            self._closed_sockets = 0
            gc.collect()

    def timeout_checker(self) -> None:
        _keep_going(super().timeout_checker, self.timeout_checker)

    def _drop_broken_responses(self) -> None:
        """Cuts each response that failed halfway, where Daphne would begin an error page."""
        for protocol, details in self.connections.items():
            if getattr(protocol, "_response_started", False) and "disconnected" not in details:
                task = details.get("application_instance")
                if task and task.done():
                    protocol.transport.abortConnection()
                    self.protocol_disconnected(protocol)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        port.factory = SiteHTTPFactory(self)
        self.ws_factory.protocol = SiteProtocol
        # Or a message that is too large would end its connection without the close code, 1009.
        self.ws_factory.setProtocolOptions(failByDrop=False)

    def kill_all_applications(self) -> Any:
        """Drains the server. Twisted calls this, and waits for it, on SIGTERM and Ctrl-C."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        logger.info("Stopping: finishing the work of %d connections.", len(self._running()))
        for port in self._ports:
            _stop_listening(port)
        await asyncio.sleep(_LAST_REQUESTS_SECONDS)
        deadline = asyncio.get_running_loop().time() + DRAIN_SECONDS
        while self._running() and asyncio.get_running_loop().time() < deadline:
            for consumer in BaseConsumer.running:
                consumer.hang_up_when_idle(CLOSE_RESTARTING)
            await asyncio.sleep(0.05)
        for task in self._running():
            task.cancel()
        await asyncio.sleep(0.1)  # for the last answers to leave

    def _running(self) -> list["asyncio.Task[None]"]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]


def _keep_going(check: Callable[[], None], again: Callable[[], None]) -> None:
    """Runs one of Daphne's checkers, which after an error would silently never run again."""
    try:
        check()
    except Exception:
        logger.exception("The server's %s failed", check.__name__)
        asyncio.get_running_loop().call_later(1, again)


def _stop_listening(port: Any) -> None:
    """Accepts the connections that the system has queued, and then closes the port.

    Otherwise they would be reset, and a proxy cannot resend a POST.
    """
    port.numberAccepts = socket.SOMAXCONN
    port.doRead()
    with suppress(OSError):  # Twisted closes it a moment later, which leaves time for more
        port.socket.shutdown(socket.SHUT_RD)
    port.stopListening()
