"""The socket that tells a leaderboard's viewers that it has changed."""

import asyncio
from typing import Any

from accounts.access.sockets import identify, offered_token
from core.realtime import pubsub
from core.realtime.feeds import Feed
from core.realtime.pacing import BETWEEN_REFETCHES_MS
from core.realtime.sockets import ListeningConsumer
from games.engine.variants import parse_variant
from games.models import Layout
from games.play.endings import Ending
from leaderboards.scopes import deal_topic

_BETWEEN_CHANGES_SECONDS = 1


def tell_viewers(ending: Ending, **kwargs: Any) -> None:
    """Publishes that a leaderboard has changed, if the ending is of a ranked win."""
    result = ending.result
    deal = result.deal and deal_topic(result.deal, parse_variant(result.variant))
    name = result.daily_id or deal
    if result.is_ranked_win and name:
        pubsub.publish_on_commit(f"leaderboard.{name}", {})


def tell_of_proof(layout: Layout, **kwargs: Any) -> None:
    """Publishes that a numbered deal's leaderboard has changed, as its perfect games are marked."""
    if layout.number:
        name = deal_topic(layout.number, parse_variant(layout.variant))
        pubsub.publish_on_commit(f"leaderboard.{name}", {})


class LeaderboardFeed(Feed):
    """The changes of one leaderboard, gathered into at most one a second. It reads nothing."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.changes = 0
        self._has_changed = False
        self._subscriptions.add(f"leaderboard.{key}", self._note_change)

    async def refresh(self) -> None:
        if self._has_changed:
            self._has_changed = False
            self.changes += 1
            self.mark_changed()
            await asyncio.sleep(_BETWEEN_CHANGES_SECONDS)

    def _note_change(self, message: object) -> None:
        self._has_changed = True
        self.mark_stale()


class LeaderboardConsumer(ListeningConsumer):
    async def connect(self) -> None:
        if offered_token(self.scope):  # a session would change nothing, so it is not read
            await identify(self)
        await self.accept()
        feed = LeaderboardFeed.join(self.scope["url_route"]["kwargs"]["name"], self.tell)
        self.changes_told = feed.changes
        self.on_end.callback(feed.leave, self.tell)
        await self.say({"type": "listening"})

    async def tell(self, feed: LeaderboardFeed) -> None:
        """Sends `changed`, unless the client has been told of the feed's latest change."""
        if feed.changes != self.changes_told:
            self.changes_told = feed.changes
            # A viewer waits for a random part of this, half on average, before it reads.
            spread_ms = 2 * BETWEEN_REFETCHES_MS * len(feed.members)
            await self.say({"type": "changed", "spread_ms": spread_ms})
