"""Tells an open leaderboard page when to look again."""

from typing import Any

from core.live import news
from core.live.background import spawn
from core.live.sockets import ListeningConsumer
from games.play.endings import Ending


def tell_viewers(ending: Ending, **kwargs: Any) -> None:
    result = ending.result
    if result.is_ranked_win and (name := result.daily_id or result.deal):
        news.publish_on_commit(f"leaderboard.{name}", {})


class LeaderboardConsumer(ListeningConsumer):
    async def connect(self) -> None:
        await self.open()
        name = self.scope["url_route"]["kwargs"]["name"]
        self.subscriptions.add(f"leaderboard.{name}", self.tell)
        await self.say({"type": "listening"})

    def tell(self, item: news.News) -> None:
        spawn(self.say({"type": "changed"}))
