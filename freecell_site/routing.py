"""The site's sockets."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from freecell_site.origins import SameOriginMiddleware, refuse_socket
from games.live.consumer import PlayConsumer
from leaderboards.consumers import BoardConsumer

socket_patterns: list[Any] = [
    path("ws/v1/games/<slug:game_id>/", PlayConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/boards/<slug:name>/", BoardConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", refuse_socket),  # type: ignore[arg-type]
]
sockets = SameOriginMiddleware(CookieMiddleware(URLRouter(socket_patterns)))
