"""Tells open leaderboard pages of a change. A process reads and renders it once for all of them."""

import asyncio
from typing import Any

from django.template.loader import render_to_string

from accounts.sockets import identify, offered_token
from core.realtime import pubsub
from core.realtime.feeds import Feed
from core.realtime.pacing import BETWEEN_REFETCHES_MS
from core.realtime.queries import long_query
from core.realtime.sockets import ListeningConsumer, encode
from core.refusals import Refusal
from games.engine.variants import parse_variant
from games.play.endings import Ending
from leaderboards.scopes import By, deal_topic, leaderboard_of_topic

_BETWEEN_CHANGES_SECONDS = 1
_CHANGED = {"type": "changed"}


def tell_viewers(ending: Ending, **kwargs: Any) -> None:
    result = ending.result
    deal = result.deal and deal_topic(result.deal, parse_variant(result.variant))
    if result.is_ranked_win and (name := result.daily_id or deal):
        pubsub.publish_on_commit(f"leaderboard.{name}", {})


class LeaderboardFeed(Feed):
    """It reads only on news. Pages fetch themselves now and then, in case that was lost."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.edition = 0
        self.rows: dict[By, str] = {}
        self.with_rows = self.without_rows = ""
        self._has_news = False
        self._subscriptions.add(f"leaderboard.{key}", self._hear)

    @property
    def spread_ms(self) -> int:
        """A page waits for a random part of this, half on average, before it fetches itself."""
        return 2 * BETWEEN_REFETCHES_MS * len(self.members)

    async def refresh(self) -> None:
        if not self._has_news:
            return
        self._has_news = False
        total, rows = await long_query(_first_pages, self.key)
        message = {**_CHANGED, "total": total, "spread_ms": self.spread_ms}
        self.with_rows, self.without_rows = encode({**message, "rows": rows}), encode(message)
        self.rows, self.edition = rows, self.edition + 1
        self.mark_changed()
        await asyncio.sleep(_BETWEEN_CHANGES_SECONDS)

    def _hear(self, item: pubsub.News) -> None:
        self._has_news = True
        self.mark_stale()


def _first_pages(name: str) -> tuple[int, dict[By, str]]:
    pages = [leaderboard_of_topic(name, by).page(1, None) for by in By]
    return pages[0].total, {
        By(page.by): render_to_string("leaderboards/rows.html", {"leaderboard": page})
        for page in pages
    }


class LeaderboardConsumer(ListeningConsumer):
    async def connect(self) -> None:
        try:
            if offered_token(self.scope):  # a session would change nothing, so it is not read
                await identify(self)
        except Refusal as refusal:
            await self.decline(refusal)
            return
        await self.open()
        self.wants_rows = self.scope["query_string"] == b"rows"
        self.rows: dict[By, str] = {}
        feed = LeaderboardFeed.join(self.scope["url_route"]["kwargs"]["name"], self.tell)
        self.edition = feed.edition
        self.on_end.callback(feed.leave, self.tell)
        spread = {"spread_ms": feed.spread_ms}
        await self.say({"type": "listening", **(spread if self.wants_rows else {})})

    async def tell(self, feed: LeaderboardFeed) -> None:
        if feed.edition == self.edition:
            return
        has_rows, self.rows, self.edition = self.rows == feed.rows, feed.rows, feed.edition
        if self.wants_rows:
            await self.say_text(feed.without_rows if has_rows else feed.with_rows)
        else:
            await self.say(_CHANGED)
