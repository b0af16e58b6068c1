"""News between sockets: delivered directly in this process, and through Redis to the others.

News may be lost while Redis is down, so whatever matters must also be read from the database.
A process subscribes to Redis once, for all its sockets, so they stay open through an outage.
"""

import asyncio
import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import transaction
from redis import RedisError

from core.realtime.background import logging_failure, spawn

logger = logging.getLogger(__name__)

News = dict[str, Any]
Listener = Callable[[News], None]

_GROUP = "news"
THIS_PROCESS = secrets.token_hex(8)
_RETRY_SECONDS = 1
_SEND_SECONDS = 2

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_relay: asyncio.Task[None] | None = None
# Listeners run on the loop of the sockets, whichever thread publishes.
_sockets_loop: asyncio.AbstractEventLoop | None = None
_sockets_thread = 0


class Subscriptions:
    """One owner's listeners, which end together."""

    def __init__(self) -> None:
        self._held: list[tuple[str, Listener]] = []

    def add(self, topic: str, listener: Listener) -> None:
        global _relay
        send_from_this_loop()
        self._held.append((topic, listener))
        _listeners[topic].add(listener)
        if (layer := _shared_layer()) and (_relay is None or _relay.done()):
            _relay = spawn(_listen(layer))

    def cancel(self) -> None:
        while self._held:
            topic, listener = self._held.pop()
            _listeners[topic].discard(listener)
            if not _listeners[topic]:
                del _listeners[topic]


def send_from_this_loop() -> None:
    """From then on, no thread that publishes waits for Redis."""
    global _sockets_loop, _sockets_thread
    _sockets_loop, _sockets_thread = asyncio.get_running_loop(), threading.get_ident()


def publish(topic: str, news: News) -> None:
    """From any thread. It never fails, and it waits only in a process that serves nobody."""
    if _sockets_loop is None or _sockets_loop.is_closed():  # so nobody listens here
        if layer := _shared_layer():
            async_to_sync(_send)(layer, topic, news)
    elif threading.get_ident() == _sockets_thread:
        _spread(topic, news)
    else:
        with suppress(RuntimeError):  # the loop has closed just now
            _sockets_loop.call_soon_threadsafe(_spread, topic, news, context=Context())


def publish_on_commit(topic: str, news: News) -> None:
    """Whoever hears it can then read the change, and a change that is rolled back sends none."""
    transaction.on_commit(lambda: publish(topic, news), robust=True)


def _spread(topic: str, news: News) -> None:
    _deliver(topic, news)
    if layer := _shared_layer():
        spawn(_send(layer, topic, news))


def _deliver(topic: str, news: News) -> None:
    for listener in list(_listeners.get(topic, ())):
        with logging_failure(listener):
            listener(news)


def _shared_layer() -> Any:
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


async def _send(layer: Any, topic: str, news: News) -> None:
    message = {"type": "news", "from": THIS_PROCESS, "topic": topic, "news": news}
    try:
        async with asyncio.timeout(_SEND_SECONDS):
            await layer.group_send(_GROUP, message)
    except (RedisError, OSError) as error:
        logger.info("News for other processes was dropped: %s", error)


async def _listen(layer: Any) -> None:
    """Once subscribed, the Redis client reconnects and subscribes again by itself."""
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(_GROUP, channel)
            break
        except (RedisError, OSError) as error:
            logger.warning("Redis is unavailable; no news from other processes: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
    while True:
        try:
            message = await layer.receive(channel)
            if message["from"] != THIS_PROCESS:
                _deliver(message["topic"], message["news"])
        except Exception:  # such as another program's message, on the same Redis
            logger.exception("News from another process could not be read")
            await asyncio.sleep(_RETRY_SECONDS)
