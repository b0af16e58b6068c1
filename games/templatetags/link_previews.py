from collections.abc import Mapping
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import get_language

from accounts.signing_in.sessions import key_in
from core.links import absolute_url
from games.previews.preview import SIZE, of_the_site, page_at

register = template.Library()


@register.inclusion_tag("parts/link_preview.html")
def link_preview(request: HttpRequest) -> dict[str, Any]:
    """Adds the tags from which a chat makes a preview of this page.

    Crawlers have no session, so whoever has one is spared the queries, and gets only the picture.
    """
    page = page_at(request.resolver_match, request.GET.dict())
    context: dict[str, Any] = {"site_name": settings.FREECELL_NAME, "size": SIZE}
    path = reverse("preview")
    query: Mapping[str, str] = {}
    has_session = key_in(request.COOKIES)
    preview = page.preview() if page and not has_session else None
    if has_session:
        if page:
            path, query = _picture_path(request), page.query
    elif page and preview:
        # Chats keep a picture by its address, so that changes when the picture does.
        path, query = _picture_path(request), {**page.query, "v": preview.picture.digest}
        context |= {"preview": preview, "url": _address(request, request.path, page.query)}
    else:
        context["preview"] = of_the_site()
    # Whoever fetches the picture has none of the reader's cookies or headers.
    return context | {"image": _address(request, path, {**query, "language": get_language()})}


def _picture_path(request: HttpRequest) -> str:
    return reverse("preview_of", args=[request.path.strip("/")])


def _address(request: HttpRequest, path: str, query: Mapping[str, str]) -> str:
    return absolute_url(request, path) + (f"?{urlencode(query)}" if query else "")
