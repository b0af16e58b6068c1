"""Putting players' chosen pictures into pages.

A template often has only a name, and its rows may be cached for everyone. So `{% avatar %}` leaves
a slot, and the middleware fills all of a page's slots at once.
"""

import re
from collections.abc import Callable
from typing import Any, cast

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.decorators import decorator_from_middleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Picture, User

View = Callable[..., HttpResponse]

KEPT_SECONDS = 60  # so long may another process take to show a change to other people

_NAME = re.compile(rb"[\w\x80-\xff-]+")  # in UTF-8
_SLOT = re.compile(rb"<!--picture of (%b)-->" % _NAME.pattern)
_FRESH = "pictures-are-fresh"
# What fills each name's slot. Django's cache would take longer over a page's names than a query.
_known: dict[bytes, bytes] = {}


def slot_for(name: str) -> str:
    """Returns the slot for a player's picture, or "" if no player could have that name."""
    is_a_name = _NAME.fullmatch(name.encode())
    return format_html("<!--picture of {}-->", name) if is_a_name else ""


def image_of(picture: str) -> SafeString:
    """Returns a picture's markup, which is empty if none is chosen."""
    return format_html('<img src="{}" alt="">', Picture(picture).url) if picture else SafeString()


def forget(instance: User, **kwargs: Any) -> None:
    """Has this process read a player's picture again. It receives `post_save` and `post_delete`."""
    _known.pop(instance.username.encode(), None)


class PictureMiddleware(MiddlewareMixin):
    """Middleware that fills a page's slots. The viewer's own picture is never out of date."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not (is_page and isinstance(response, HttpResponse)):
            return response
        parts = _SLOT.split(response.content)
        if names := parts[1::2]:
            own = {}
            if isinstance(user := request.user, User):
                own[user.username.encode()] = image_of(user.picture).encode()
            images = _images_of(set(names) - own.keys()) | own
            parts[1::2] = [images[name] for name in names]
            response.content = b"".join(parts)
        return response


# For a view that compresses its page, in which the middleware would find no slot.
with_pictures = cast(Callable[[View], View], decorator_from_middleware(PictureMiddleware))


def _images_of(names: set[bytes]) -> dict[bytes, bytes]:
    """Returns what fills each name's slot, with one query for any that are not known."""
    if not caches["local"].get(_FRESH):
        caches["local"].set(_FRESH, True, KEPT_SECONDS)
        _known.clear()
    images = {name: image for name in names if (image := _known.get(name)) is not None}
    if unknown := [name.decode() for name in names - images.keys()]:
        players = User.objects.filter(username__in=unknown, is_active=True)
        chosen = dict(players.values_list("username", "picture"))
        images |= {name.encode(): image_of(chosen.get(name, "")).encode() for name in unknown}
        _known.update(images)
    return images
