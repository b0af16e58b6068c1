"""The one place that decides a client's address and scheme, for HTTP and sockets alike.

allauth, Daphne and ninja each read the address differently, two of them forgeably. The warnings for
a proxy that is set up wrongly are here too.
"""

import logging
from ipaddress import ip_address
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings

logger = logging.getLogger(__name__)


class ProxyMiddleware(BaseMiddleware):
    """Middleware that rewrites the ASGI scope, so that all behind it can trust REMOTE_ADDR."""

    inner: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        # Daphne takes the root path from any client's header, and it would end up in shared pages.
        scope = {**scope, "root_path": ""}
        if address := _forwarded_address(scope):
            scope["client"] = (address, 0)
        if scope["type"] == "http" and (settings.FREECELL_URL or "").startswith("https:"):
            scope["scheme"] = _scheme(scope)
        return await self.inner(scope, receive, send)


def report_dropped_upgrade() -> None:
    logger.warning(
        "A socket's request came without its Upgrade header, so no game can be played. "
        "Have the proxy pass Upgrade and Connection on, over HTTP/1.1."
    )


def report_replaced_host(host: str) -> None:
    logger.warning(
        "A request was refused for the name %.100r, which no browser elsewhere would use. "
        "Have the proxy pass the Host header on.",
        host,
    )


def report_unlisted_origin(origin: str) -> None:
    logger.warning(
        "A page at %.100r was refused a form or a socket. If that is this site, list the address "
        "in FREECELL_URL, with its scheme and port.",
        origin,
    )


def _scheme(scope: dict[str, Any]) -> str:
    """Returns "https" unless the proxy, where TLS ends, says that the request came over http."""
    if _proxy_header(scope, b"x-forwarded-proto")[-1:] != ["http"]:
        return "https"
    logger.warning(
        "The proxy says that a request came over http, so it is redirected to https. If browsers "
        "report too many redirects, have the last proxy send X-Forwarded-Proto: https."
    )
    return "http"


def _forwarded_address(scope: dict[str, Any]) -> str | None:
    """Returns the client's address from X-Forwarded-For, or None if that does not give it.

    Each trusted proxy appends one address. Anything further left is the client's own claim.
    """
    hops, count = _proxy_header(scope, b"x-forwarded-for"), settings.FREECELL_PROXY_COUNT
    try:
        return str(ip_address(hops[-count]))
    except (IndexError, ValueError):
        names = {name for name, _ in scope["headers"]}
        if b"x-forwarded-for" in names or (count and b"x-forwarded-proto" in names):
            logger.warning(
                "A request came through a proxy, but X-Forwarded-For and FREECELL_PROXY_COUNT=%d "
                "give no address for it. All such visitors share the proxy's limits.",
                count,
            )
        return None


def _proxy_header(scope: dict[str, Any], header: bytes) -> list[str]:
    """Returns a header's comma-separated values, or none if no proxy is trusted."""
    if not settings.FREECELL_PROXY_COUNT:
        return []
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]
