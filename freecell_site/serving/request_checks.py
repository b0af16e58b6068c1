"""Middleware that refuses the requests that no view should get."""

import codecs

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import Truncator

from accounts.signing_in.sessions import key_in
from core.api import json_refusal
from core.links import LOOPBACK_HOSTS
from core.refusals import BadContentType, BadRequest, NoPrefetch, NotUpgraded, Refusal
from core.words import gettext_noop
from freecell_site.errors import early_refusal
from freecell_site.serving import proxies

_LONGEST_SHOWN = 100
# The page for an unknown host loads no static files, since those would be refused too.
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


class UnknownHost(BadRequest):
    wording = gettext_noop(
        "This site does not answer to the name “{host}”. Whoever runs it can list the address in "
        "FREECELL_URL, and have any proxy pass the Host header on. On a home network they can "
        "start it with “freecell serve --lan” instead, which prints the address to use."
    )


class UnknownHostOnLan(UnknownHost):
    reason = "unknown_host"
    wording = gettext_noop(
        "This site does not answer to the name “{host}”. Ask whoever runs it for its address, "
        "which it prints when it starts. They can list other addresses in FREECELL_URL."
    )


class KnownHostMiddleware(MiddlewareMixin):
    """Middleware that tells a visitor who came by an unknown host name what to do about it."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            return _refuse_host(request)
        return None


def _refuse_host(request: HttpRequest) -> HttpResponse:
    """Returns the refusal as a page or as JSON, and logs a warning if a proxy seems at fault."""
    host = request.headers.get("Host", "")
    refusal_class = UnknownHostOnLan if settings.FREECELL_LAN_URL else UnknownHost
    refusal = refusal_class(host=Truncator(host).chars(_LONGEST_SHOWN))
    name = split_domain_port(host)[0]
    if settings.FREECELL_URL and name and (name in LOOPBACK_HOSTS or "." not in name):
        proxies.report_replaced_host(host)
    response: HttpResponse = json_refusal(refusal)
    if not request.path.startswith("/api/"):
        page = render_to_string("unknown_host.html", {"refusal": refusal})
        response = HttpResponse(page, status=refusal.status)
    for header, value in _HEADERS.items():
        response[header] = value
    return response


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
