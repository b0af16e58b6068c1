"""The socket that keeps a page's count of unread notices up to date.

It is an ordinary Channels consumer, and the one to copy for a new socket. Each player has a group.
`accounts.inbox` sends "inbox.changed" to it, and Channels calls the method of that name.
"""

from contextlib import suppress
from typing import Any

from accounts import inbox
from accounts.access.sockets import identify
from accounts.refusals import SignInForInbox
from core.realtime.background import spawn
from core.realtime.queries import query
from core.realtime.sockets import CLOSE_NOT_YOURS_TO_SEND, JsonConsumer
from core.realtime.sweeps import Sweep
from core.refusals import Unavailable


class InboxConsumer(JsonConsumer):
    """Sends a signed-in player's count of unread notices, at first and whenever it changes."""

    user_id = 0
    unread: int | None = None  # as last sent

    async def connect(self) -> None:
        visitor = await identify(self)
        if not visitor.user_id:
            raise SignInForInbox
        self.user_id = visitor.user_id
        await self.channel_layer.group_add(inbox.group_of(self.user_id), self.channel_name)
        await self.accept()
        await self.send_count()
        self.on_end.enter_context(COUNT_CHECK.checking(self, self.catch_up))

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(inbox.group_of(self.user_id), self.channel_name)

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Closes the socket, since only the server speaks on it."""
        self.hang_up(CLOSE_NOT_YOURS_TO_SEND)

    async def inbox_changed(self, event: dict[str, Any]) -> None:
        await self.send_count()

    async def send_count(self) -> None:
        """Reads the count, and sends it if it is new."""
        with suppress(Unavailable):  # the database is down, and `catch_up` will try again
            unread = await query(inbox.unread_count, self.user_id)
            if unread != self.unread:
                self.unread = unread
                await self.send_json({"type": "inbox", "unread": unread})

    def catch_up(self, cause: None) -> None:
        """Sends this socket the group's message that it has missed."""
        spawn(self.channel_layer.send(self.channel_name, {"type": "inbox.changed"}))


def _out_of_date(sockets: set[InboxConsumer]) -> dict[InboxConsumer, None]:
    counts = inbox.unread_counts(socket.user_id for socket in sockets)
    return {socket: None for socket in sockets if socket.unread != counts[socket.user_id]}


# A group's messages are lost while Redis is down. Every open page has one of these sockets, so
# one query checks them all.
COUNT_CHECK = Sweep(10, _out_of_date)
