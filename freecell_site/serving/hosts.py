"""The explanation for a visitor who came by a host name that the site does not know."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import Truncator

from core.api import json_refusal
from core.links import LOOPBACK_HOSTS
from core.refusals import BadRequest
from freecell_site.serving.proxies import report_replaced_host

_LONGEST_SHOWN = 100
# The page loads no static files, since those requests would be refused too.
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class UnknownHost(BadRequest):
    wording = (
        "This site does not answer to the name “{host}”. Whoever runs it can list the address in "
        "FREECELL_URL, and have any proxy pass the Host header on. On a home network they can "
        "start it with “freecell serve --lan” instead, which prints the address to use."
    )


class UnknownHostOnLan(UnknownHost):
    reason = "unknown_host"
    wording = (
        "This site does not answer to the name “{host}”. Ask whoever runs it for its address, "
        "which it prints when it starts. They can list other addresses in FREECELL_URL."
    )


class KnownHostMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            return _refuse(request)
        return None


def _refuse(request: HttpRequest) -> HttpResponse:
    """Returns the refusal as a page or as JSON, and logs a warning if a proxy seems at fault."""
    host = request.headers.get("Host", "")
    refusal_class = UnknownHostOnLan if settings.FREECELL_LAN_URL else UnknownHost
    refusal = refusal_class(host=Truncator(host).chars(_LONGEST_SHOWN))
    name = split_domain_port(host)[0]
    if settings.FREECELL_URL and name and (name in LOOPBACK_HOSTS or "." not in name):
        report_replaced_host(host)
    response: HttpResponse = json_refusal(refusal)
    if not request.path.startswith("/api/"):
        page = render_to_string("unknown_host.html", {"refusal": refusal})
        response = HttpResponse(page, status=refusal.status)
    for header, value in _HEADERS.items():
        response[header] = value
    return response
