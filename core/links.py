"""Addresses to hand to another device: links to copy or to mail, and QR codes."""

import io
from functools import lru_cache
from urllib.parse import urlsplit

import segno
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


@lru_cache(256)  # one takes as long as a whole page
def qr_code(text: str) -> str:
    """Returns a QR code as a `data:` URL, for an image."""
    return segno.make_qr(text).svg_data_uri(light="#fff", omitsize=True)


def qr_code_lines(text: str) -> list[str]:
    """Returns a QR code as lines for a terminal, in light characters on a dark ground."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True)
    return drawing.getvalue().splitlines()
