"""Addresses to hand to another device: links to copy or to mail, and QR codes."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


def absolute_url(request: HttpRequest, path: str) -> str:
    """Returns the whole address of `path`, which starts with a slash and is quoted."""
    return origin(request) + path


def is_local(link: str) -> bool:
    """Says whether a link works only on this device."""
    return split_domain_port(urlsplit(link).netloc)[0] in LOOPBACK_HOSTS


def origin(request: HttpRequest) -> str:
    """Returns the scheme and host at which another device can reach the site."""
    if settings.FREECELL_URL:
        return settings.FREECELL_URL
    host = request.get_host()
    if settings.FREECELL_LAN_URL and split_domain_port(host)[0] in LOOPBACK_HOSTS:
        return settings.FREECELL_LAN_URL
    return f"{request.scheme}://{host}"
