"""The table with no game in it, which stands in when the site cannot be reached."""

import hashlib
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.modes import CASUAL

_SERVICE_WORKER = "js/service-worker.js"


class Page(NamedTuple):
    html: str
    release: str  # a hash of the page, which in turn names every static file by its hash


@require_safe
@gzip_page
def offline_page(request: HttpRequest) -> HttpResponse:
    page = _render() if settings.DEBUG else _render_once(get_language())
    return HttpResponse(page.html, headers={"X-Release": page.release, "Cache-Control": "no-cache"})


def service_worker_url() -> str:
    """Returns the service worker's address, which changes with each release and language.

    It is empty with DEBUG, where files have no hashes, and a cached one would hide every edit.
    """
    if settings.DEBUG:
        return ""
    language = get_language()
    query = urlencode({"release": _render_once(language).release, "language": language})
    return f"{static(_SERVICE_WORKER)}?{query}"


def _render() -> Page:
    """Renders the page with no request, so it holds nothing private. A script adds the token."""
    context = {"mode": CASUAL, "title": _("No connection"), "csrf_token": "none"}
    html = render_to_string("games/offline.html", context)
    return Page(html, hashlib.sha256(html.encode()).hexdigest()[:12])


@cache
def _render_once(language: str) -> Page:
    """Renders the page in the active language, which the caller names."""
    return _render()
