"""News between sockets: delivered directly in this process, and through Redis to the others.

News is a hint. It may be lost while Redis is down, so nothing that matters may rest on it. Each
process has one subscription, not each socket: sockets then cost Redis nothing and outlive it.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

from core.live.background import spawn

logger = logging.getLogger(__name__)

News = dict[str, Any]
Listener = Callable[[News], None]

_GROUP = "news"
THIS_PROCESS = secrets.token_hex(8)
_RETRY_SECONDS = 1
_SEND_SECONDS = 2

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_relay: asyncio.Task[None] | None = None


class Subscriptions:
    """One owner's listeners, which end together."""

    def __init__(self) -> None:
        self._held: list[tuple[str, Listener]] = []

    def add(self, topic: str, listener: Listener) -> None:
        global _relay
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


def publish(topic: str, news: News) -> None:
    """Never waits and never fails."""
    _deliver(topic, news)
    if layer := _shared_layer():
        spawn(_send(layer, topic, news))


def publish_from_thread(topic: str, news: News) -> None:
    """For views. Never fails."""
    async_to_sync(_publish_and_wait)(topic, news)


async def _publish_and_wait(topic: str, news: News) -> None:
    _deliver(topic, news)
    if layer := _shared_layer():
        await _send(layer, topic, news)


def _deliver(topic: str, news: News) -> None:
    for listener in list(_listeners.get(topic, ())):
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
        message = await layer.receive(channel)
        if message["from"] != THIS_PROCESS:
            _deliver(message["topic"], message["news"])
