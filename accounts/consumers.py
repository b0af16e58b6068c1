"""The socket that keeps the count of unread notices up to date."""

import asyncio
from contextlib import suppress

from accounts import inbox
from accounts.refusals import SignInForInbox
from accounts.sockets import identify
from core.realtime.background import spawn
from core.realtime.queries import query
from core.realtime.sockets import ListeningConsumer
from core.realtime.sweeps import Sweep
from core.refusals import Refusal

Told = tuple[int, int | None]  # a player, and the count that they were last sent


def _out_of_date(told: set[Told]) -> dict[Told, None]:
    counts = inbox.unread_counts({user_id for user_id, _ in told})
    return {(user_id, count): None for user_id, count in told if count != counts[user_id]}


# In case news was lost. Every open page has a socket, so they cannot each read the database.
_COUNTS = Sweep(10, _out_of_date)


class InboxConsumer(ListeningConsumer):
    async def connect(self) -> None:
        try:
            if not (user_id := (await identify(self)).user_id):
                raise SignInForInbox
        except Refusal as refusal:
            await self.decline(refusal)
            return
        await self.open()
        self.on_end.callback(spawn(self.keep_telling(user_id)).cancel)

    async def keep_telling(self, user_id: int) -> None:
        told, is_stale = None, asyncio.Event()
        self.subscriptions.add(inbox.group_of(user_id), lambda item: is_stale.set())
        while True:
            is_stale.clear()
            with suppress(Refusal):
                if (count := await query(inbox.unread_count, user_id)) != told:
                    await self.say({"type": "inbox", "unread": (told := count)})
            with _COUNTS.checking((user_id, told), lambda cause: is_stale.set()):
                await is_stale.wait()
