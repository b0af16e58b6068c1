"""The baseline of the load benchmark: a stock Channels consumer that says back what it hears."""

from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings


class Echo(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await self.send_json(content)


settings.configure()
application = Echo.as_asgi()
