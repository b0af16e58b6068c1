"""Publishing messages by topic: directly within this process, and through Redis to the others.

Messages are lost while Redis is down, so whatever matters must also be read from the database.
A process subscribes to Redis once, for all its sockets. A socket then costs Redis nothing, and
can open and stay open during an outage.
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
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from core.realtime.background import logging_failure, spawn

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Listener = Callable[[Message], None]

THIS_PROCESS = secrets.token_hex(8)
_GROUP = "pubsub"  # of the Redis layer: every process is in it
_RETRY_SECONDS = 1
_SEND_SECONDS = 2

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_relay: asyncio.Task[None] | None = None
# Listeners run on the server's event loop, whichever thread publishes.
_loop: asyncio.AbstractEventLoop | None = None
_loop_thread = 0


class Subscriptions:
    """One owner's listeners, which are cancelled together."""

    def __init__(self) -> None:
        self._held: list[tuple[str, Listener]] = []

    def add(self, topic: str, listener: Listener) -> None:
        """Has `listener` called with each message on `topic`. Call this on the event loop."""
        global _relay
        send_from_this_loop()
        self._held.append((topic, listener))
        _listeners[topic].add(listener)
        redis = _redis_layer()
        if redis and (_relay is None or _relay.done()):
            _relay = spawn(_relay_from(redis))

    def cancel(self) -> None:
        while self._held:
            topic, listener = self._held.pop()
            _listeners[topic].discard(listener)
            if not _listeners[topic]:
                del _listeners[topic]


def send_from_this_loop() -> None:
    """Makes the running loop send all messages, so that no thread waits for Redis to publish."""
    global _loop, _loop_thread
    _loop, _loop_thread = asyncio.get_running_loop(), threading.get_ident()


def publish(topic: str, message: Message) -> None:
    """Sends a message to the topic's listeners in every process, from any thread.

    It never fails. It waits for Redis only in a process with no event loop, such as a command.
    """
    if _loop is None or _loop.is_closed():  # so nobody listens here
        if redis := _redis_layer():
            async_to_sync(_send)(redis, topic, message)
    elif threading.get_ident() == _loop_thread:
        _broadcast(topic, message)
    else:
        with suppress(RuntimeError):  # the loop has closed just now
            _loop.call_soon_threadsafe(_broadcast, topic, message, context=Context())


async def apublish(topic: str, message: Message) -> None:
    """Publishes from any event loop, including the short-lived one of `async_to_sync`."""
    if _loop and not _loop.is_closed():
        publish(topic, message)
    elif redis := _redis_layer():
        await _send(redis, topic, message)


def publish_on_commit(topic: str, message: Message) -> None:
    """Publishes once the transaction commits, so that whoever hears of a change can read it."""
    transaction.on_commit(lambda: publish(topic, message), robust=True)


def _broadcast(topic: str, message: Message) -> None:
    _deliver(topic, message)
    if redis := _redis_layer():
        spawn(_send(redis, topic, message))


def _deliver(topic: str, message: Message) -> None:
    """Calls this process's listeners."""
    for listener in list(_listeners.get(topic, ())):
        with logging_failure(listener):
            listener(message)


def _redis_layer() -> Any:
    """Returns the channel layer that joins the processes, or None on a site without Redis."""
    return get_channel_layer("redis")


async def _send(redis: Any, topic: str, message: Message) -> None:
    """Sends a message to the other processes, or drops it if Redis does not take it."""
    envelope = {"type": "pubsub", "from": THIS_PROCESS, "topic": topic, "message": message}
    try:
        async with asyncio.timeout(_SEND_SECONDS):
            await redis.group_send(_GROUP, envelope)
    except (RedisError, OSError) as error:
        logger.info("A message for other processes was dropped: %s", error)


async def _relay_from(redis: Any) -> None:
    """Delivers other processes' messages. Once subscribed, the client reconnects by itself."""
    while True:
        try:
            channel = await redis.new_channel()
            await redis.group_add(_GROUP, channel)
            break
        except (RedisError, OSError) as error:
            logger.warning("Redis is unavailable; no messages from other processes: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
    while True:
        try:
            envelope = await redis.receive(channel)
            if envelope["from"] != THIS_PROCESS:
                _deliver(envelope["topic"], envelope["message"])
        except Exception:  # such as another program's message, on the same Redis
            logger.exception("A message from another process could not be read")
            await asyncio.sleep(_RETRY_SECONDS)
