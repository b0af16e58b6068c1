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
        is_own = headers.get(b"origin") in _own_origins(headers.get(b"host", ""))
        return await (self.inner if is_own else refuse_socket)(scope, receive, send)


def _own_origins(host: str) -> list[str]:
    if settings.FREECELL_URLS and not settings.FREECELL_LAN_URL:
        return settings.FREECELL_URLS
    domain, _port = split_domain_port(host)
    is_known = validate_host(domain, settings.ALLOWED_HOSTS)
    return [*settings.FREECELL_URLS, f"http://{host}"] if is_known else []
