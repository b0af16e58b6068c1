"""Middleware that refuses the requests that no view should get."""

import codecs

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.signing_in.session_cookie import key_in
from core.refusals import BadContentType, NoPrefetch, NotUpgraded, Refusal
from freecell_site.errors import early_refusal
from freecell_site.serving import proxies

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


class RequestChecksMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if refusal := _refusal_of(request):
            return early_refusal(request.path, refusal)
        request.encoding = "utf-8"  # or a body's charset would apply to the address too
        return None


def _refusal_of(request: HttpRequest) -> Refusal | None:
    """Returns the refusal for a form not in UTF-8, HTTP to a socket, or a player's prefetch."""
    is_utf_8 = codecs.lookup(request.encoding or "utf-8").name == "utf-8"
    if request.content_type in _FORMS and not is_utf_8:
        return BadContentType()
    if request.path.startswith("/ws/"):
        if "Sec-WebSocket-Key" in request.headers:
            proxies.report_dropped_upgrade()
        return NotUpgraded()
    # A player's page can start a clock or mark a notice as read. After a refusal, the browser asks
    # again if the page is really opened.
    if _is_prefetch(request) and key_in(request.COOKIES):
        return NoPrefetch()
    return None


def _is_prefetch(request: HttpRequest) -> bool:
    purposes = (request.headers.get(name, "") for name in _PURPOSE_HEADERS)
    return any(purpose.startswith(("prefetch", "preview")) for purpose in purposes)
