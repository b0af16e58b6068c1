"""The site's sockets."""

from collections.abc import Container
from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from accounts.consumers import InboxConsumer
from accounts.sockets import offered_token
from freecell_site.serving.origins import SameOriginMiddleware, refuse_socket
from games.live.playing import PlayConsumer
from games.live.watching import WatchConsumer
from leaderboards.consumers import LeaderboardConsumer
from modes.duels.consumers import DuelConsumer
from modes.races.consumers import RoomConsumer

CONSUMERS = {
    "ws/v1/games/<slug:game_id>/": PlayConsumer,
    "ws/v1/games/<slug:game_id>/watch/": WatchConsumer,
    "ws/v1/races/<slug:race_id>/": RoomConsumer,
    "ws/v1/duels/<slug:duel_id>/": DuelConsumer,
    "ws/v1/inbox/": InboxConsumer,
    "ws/v1/boards/<slug:name>/": LeaderboardConsumer,
}
# Each of these calls `identify`, and heeds what a token may not do. Any other refuses one.
FOR_TOKENS = (
    PlayConsumer,
    WatchConsumer,
    RoomConsumer,
    DuelConsumer,
    InboxConsumer,
    LeaderboardConsumer,
)


def _router(consumers: Container[type]) -> URLRouter:
    patterns: list[Any] = [
        path(route, consumer.as_asgi())  # type: ignore[arg-type]
        for route, consumer in CONSUMERS.items()
        if consumer in consumers
    ]
    return URLRouter([*patterns, re_path("", refuse_socket)])  # type: ignore[arg-type, list-item]


_with_cookies = SameOriginMiddleware(CookieMiddleware(_router(CONSUMERS.values())))
_with_a_token = _router(FOR_TOKENS)


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """No page can make a browser send a token on a socket, so that needs no `Origin`."""
    await (_with_a_token if offered_token(scope) else _with_cookies)(scope, receive, send)
