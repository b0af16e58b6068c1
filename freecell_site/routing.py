"""The site's sockets."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from accounts.consumers import InboxConsumer
from duels.consumers import DuelConsumer
from freecell_site.origins import SameOriginMiddleware, refuse_socket
from games.live.playing import PlayConsumer
from games.live.watching import WatchConsumer
from leaderboards.consumers import LeaderboardConsumer
from races.consumers import RoomConsumer

CONSUMERS = {
    "ws/v1/games/<slug:game_id>/": PlayConsumer,
    "ws/v1/games/<slug:game_id>/watch/": WatchConsumer,
    "ws/v1/races/<slug:race_id>/": RoomConsumer,
    "ws/v1/duels/<slug:duel_id>/": DuelConsumer,
    "ws/v1/inbox/": InboxConsumer,
    "ws/v1/boards/<slug:name>/": LeaderboardConsumer,
}
_patterns: list[Any] = [
    *(path(route, consumer.as_asgi()) for route, consumer in CONSUMERS.items()),  # type: ignore[arg-type]
    re_path("", refuse_socket),  # type: ignore[arg-type]
]
sockets = SameOriginMiddleware(CookieMiddleware(URLRouter(_patterns)))
