"""The channel layer of the site's consumers. A group is a topic of `pubsub`.

Neither stock layer suits a socket on every open page. The in-memory one is not thread-safe, and
scans every channel for each message. With the Redis one, no socket can open while Redis is down.

Synchronous code sends to a group with `pubsub.publish_on_commit(group, message)`.
"""

import asyncio
import secrets
from collections import defaultdict
from contextlib import suppress
from functools import partial

from channels.layers import BaseChannelLayer

from core.realtime import pubsub
from core.realtime.pubsub import Message, Subscriptions


class PubSubLayer(BaseChannelLayer):
    """A layer whose groups reach every process, and whose channels only their own."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups_of: defaultdict[str, dict[str, Subscriptions]] = defaultdict(dict)

    async def new_channel(self) -> str:
        """Opens a channel for as long as the calling task runs, so even a crash leaves nothing."""
        channel, task = f"specific.{secrets.token_hex(8)}", asyncio.current_task()
        assert task is not None
        self._queues[channel] = asyncio.Queue(self.capacity)
        task.add_done_callback(lambda _: self._close(channel))
        return channel

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def send(self, channel: str, message: Message) -> None:
        self._put(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        await self.group_discard(group, channel)  # so that joining twice is joining once
        subscription = self._groups_of[channel][group] = Subscriptions()
        subscription.add(group, partial(self._put, channel))

    async def group_discard(self, group: str, channel: str) -> None:
        if subscription := self._groups_of.get(channel, {}).pop(group, None):
            subscription.cancel()

    async def group_send(self, group: str, message: Message) -> None:
        await pubsub.apublish(group, message)

    def _put(self, channel: str, message: Message) -> None:
        """Queues a message, or drops it if the channel is closed or full."""
        with suppress(KeyError, asyncio.QueueFull):
            self._queues[channel].put_nowait(message)

    def _close(self, channel: str) -> None:
        del self._queues[channel]
        for subscription in self._groups_of.pop(channel, {}).values():
            subscription.cancel()
