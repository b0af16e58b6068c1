"""The table with no game in it, which stands in when the site cannot be reached."""

import hashlib
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.modes import CASUAL

WORKER = "js/service-worker.js"


class Page(NamedTuple):
    html: str
    release: str  # it changes with the page, which names every file by its hash


@require_safe
@gzip_page
def stand_in(request: HttpRequest) -> HttpResponse:
    page = _render() if settings.DEBUG else _rendered()
    return HttpResponse(page.html, headers={"X-Release": page.release, "Cache-Control": "no-cache"})


def worker_url() -> str:
    """Empty with DEBUG, where files have no hashes, and a kept one would hide every edit."""
    return "" if settings.DEBUG else f"{static(WORKER)}?release={_rendered().release}"


def _render() -> Page:
    """With no request, so that it can hold nothing of anyone's. Its script fills the token in."""
    context = {"mode": CASUAL, "title": "No connection", "csrf_token": "none"}
    html = render_to_string("games/offline.html", context)
    return Page(html, hashlib.sha256(html.encode()).hexdigest()[:12])


_rendered = cache(_render)
