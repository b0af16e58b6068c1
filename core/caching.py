"""Caching, for a moment, what a busy page shows alike to everyone.

Nothing is invalidated, so this is for pages alone: never for the API, or for a player's own things.
Each process has its own copy, since a trip to Redis costs about as much as a small query.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from core.links import origin

T = TypeVar("T")

LAG_SECONDS = 1  # static/js/pages/updates.js waits this out


def key_in_language(key: str, prefix: str, version: int) -> str:
    """Returns the key of a template's fragment, of which each language has its own."""
    return f"{prefix}:{version}:{get_language()}:{key}"


def cached(key: str, read: Callable[[], T], *, refresh: bool = False, lags: int = 1) -> T:
    """Returns what `read` returns, or what it returned within the last `LAG_SECONDS`.

    `refresh` reads it in any case, for a viewer who would notice that it was out of date.
    `lags` keeps it that many times as long. Every language shares it, so it must hold no words.
    """
    if not refresh:
        return cast(T, caches["local"].get_or_set(key, read, lags * LAG_SECONDS))
    value = read()
    caches["local"].set(key, value, lags * LAG_SECONDS)
    return value


def cached_for_strangers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Caches the HTML that a view gives to visitors with no session, unless it has a CSRF token.

    Django's `cache_page` would tell browsers to keep the page too, and so hide a sign-in.
    """

    @wraps(view)
    def serve(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        is_refetch = request.headers.get("Cache-Control") == "no-cache"  # as a live page sends
        if request.session.session_key or request.GET or get_messages(request) or is_refetch:
            return view(request, **kwargs)
        key = make_template_fragment_key("page", [origin(request), request.path, get_language()])
        if html := caches["local"].get(key):
            return HttpResponse(html, headers={"Vary": "Cookie"})
        response = view(request, **kwargs)
        if response.status_code == 200 and not request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
            caches["local"].set(key, response.content, LAG_SECONDS)
        return response

    return serve
