"""Origin checks, which keep other sites' pages from using a player's cookies."""

from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.shortcuts import render

from freecell_site.serving.proxies import report_unlisted_origin

refuse_socket = WebsocketDenier.as_asgi()


class SameOriginMiddleware(BaseMiddleware):
    """Middleware that refuses a socket whose Origin is not this site.

    Channels' own validator would accept any port of an allowed host.
    """

    inner: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin", "")
        if origin in _own_origins(headers.get(b"host", "")):
            return await self.inner(scope, receive, send)
        if origin:
            report_unlisted_origin(origin)
        return await refuse_socket(scope, receive, send)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Renders the page for a form that fails the CSRF check. It names a refused origin."""
    origin = request.headers["Origin"] if reason.startswith("Origin checking failed") else ""
    if origin:
        report_unlisted_origin(origin)
    context = {"origin": origin, "site_url": settings.FREECELL_URL}
    return render(request, "403_csrf.html", context, status=403)


def _own_origins(host: str) -> list[str]:
    """Returns the origins that count as this site, for a request with this Host header."""
    if settings.FREECELL_URLS and not settings.FREECELL_LAN_URL:
        return settings.FREECELL_URLS
    domain, _port = split_domain_port(host)
    is_known = validate_host(domain, settings.ALLOWED_HOSTS)
    return [*settings.FREECELL_URLS, f"http://{host}"] if is_known else []
