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

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

from games.live.background import spawn

logger = logging.getLogger(__name__)

News = dict[str, Any]
Listener = Callable[[News], None]

_GROUP = "news"
_THIS_PROCESS = secrets.token_hex(8)
_RETRY_SECONDS = 1
_SEND_SECONDS = 2

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_relay: asyncio.Task[None] | None = None


def subscribe(topic: str, listener: Listener) -> None:
    global _relay
    _listeners[topic].add(listener)
    if (layer := _shared_layer()) and (_relay is None or _relay.done()):
        _relay = spawn(_listen(layer))


def unsubscribe(topic: str, listener: Listener) -> None:
    _listeners[topic].discard(listener)
    if not _listeners[topic]:
        del _listeners[topic]


def publish(topic: str, news: News) -> None:
    """Never waits and never fails."""
    _deliver(topic, news)
    if layer := _shared_layer():
        spawn(_send(layer, {"type": "news", "from": _THIS_PROCESS, "topic": topic, "news": news}))


def _deliver(topic: str, news: News) -> None:
    for listener in list(_listeners.get(topic, ())):
        listener(news)


def _shared_layer() -> Any:
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


async def _send(layer: Any, message: dict[str, Any]) -> None:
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
        if message["from"] != _THIS_PROCESS:
            _deliver(message["topic"], message["news"])
