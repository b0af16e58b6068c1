"""Tells an open leaderboard page when to look again."""

from core.live import news
from core.live.background import spawn
from core.live.sockets import ListeningConsumer


class BoardConsumer(ListeningConsumer):
    async def connect(self) -> None:
        await self.open()
        await self.say({"type": "listening"})
        self.subscriptions.add(f"board.{self.scope['url_route']['kwargs']['name']}", self.tell)

    def tell(self, item: news.News) -> None:
        spawn(self.say({"type": "changed"}))
