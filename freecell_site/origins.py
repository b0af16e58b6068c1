"""Keeps other sites' pages from opening sockets with a player's cookies."""

from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

refuse_socket = WebsocketDenier.as_asgi()


class SameOriginMiddleware(BaseMiddleware):
    """Channels' own validator would accept any port of an allowed host."""

    inner: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        own = _own_origin(headers.get(b"host", ""))
        application = self.inner if own and headers.get(b"origin") == own else refuse_socket
        return await application(scope, receive, send)


def _own_origin(host: str) -> str | None:
    if settings.FREECELL_URL:
        return settings.FREECELL_URL
    domain, _port = split_domain_port(host)
    return f"http://{host}" if validate_host(domain, settings.ALLOWED_HOSTS) else None
