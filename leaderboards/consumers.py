"""Tells an open leaderboard page when to look again."""

from games.live import topics
from games.live.background import spawn
from games.live.base import ListeningConsumer


class BoardConsumer(ListeningConsumer):
    async def connect(self) -> None:
        await self.open()
        await self.say({"type": "listening"})
        self.subscriptions.add(f"board.{self.scope['url_route']['kwargs']['name']}", self.tell)

    def tell(self, news: topics.News) -> None:
        spawn(self.say({"type": "changed"}))
