"""The one place that decides a client's address and scheme, for HTTP and sockets alike."""

from ipaddress import ip_address
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings


class ProxyMiddleware(BaseMiddleware):
    """Rewrites the ASGI scope, so that everything behind it can trust REMOTE_ADDR."""

    inner: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        scope = dict(scope)
        if address := _forwarded_address(scope):
            scope["client"] = (address, 0)
        if scope["type"] == "http" and (settings.FREECELL_URL or "").startswith("https:"):
            # TLS ends at the proxy. A request counts as plain http only if the proxy says so.
            plain = _from_proxies(scope, b"x-forwarded-proto")[-1:] == ["http"]
            scope["scheme"] = "http" if plain else "https"
        return await self.inner(scope, receive, send)


def _forwarded_address(scope: dict[str, Any]) -> str | None:
    """Each trusted proxy appends one address. Anything further left is the client's own claim."""
    hops = _from_proxies(scope, b"x-forwarded-for")
    try:
        return str(ip_address(hops[-settings.FREECELL_PROXY_COUNT]))
    except (IndexError, ValueError):
        return None


def _from_proxies(scope: dict[str, Any], header: bytes) -> list[str]:
    if not settings.FREECELL_PROXY_COUNT:
        return []
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]
