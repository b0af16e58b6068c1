"""The site's sockets."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path
from django.utils import translation

from accounts.access.sockets import offered_token
from accounts.consumers import InboxConsumer
from freecell_site.languages import language_of
from freecell_site.serving.origins import SameOriginMiddleware, refuse_socket
from games.live.playing import PlayConsumer
from games.live.watching import WatchConsumer
from leaderboards.consumers import LeaderboardConsumer
from modes.duels.consumers import DuelConsumer
from modes.races.consumers import RoomConsumer
from modes.tables.consumers import TableConsumer

# Each calls `accounts.access.sockets.identify`, and must heed what a token may not do.
CONSUMERS = {
    "ws/v1/games/<slug:game_id>/": PlayConsumer,
    "ws/v1/games/<slug:game_id>/watch/": WatchConsumer,
    "ws/v1/races/<slug:race_id>/": RoomConsumer,
    "ws/v1/duels/<slug:duel_id>/": DuelConsumer,
    "ws/v1/tables/<slug:table_id>/": TableConsumer,
    "ws/v1/inbox/": InboxConsumer,
    "ws/v1/boards/<slug:name>/": LeaderboardConsumer,
}
_router = URLRouter(
    [
        *(path(route, consumer.as_asgi()) for route, consumer in CONSUMERS.items()),  # type: ignore[arg-type, list-item]
        re_path("", refuse_socket),  # type: ignore[arg-type, list-item]
    ]
)
_with_cookies = SameOriginMiddleware(CookieMiddleware(_router))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """Routes a socket. One with a token needs no `Origin`: no page can make a browser send one."""
    with translation.override(language_of(scope)):
        await (_router if offered_token(scope) else _with_cookies)(scope, receive, send)
