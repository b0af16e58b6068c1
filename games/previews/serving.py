"""Serving a page's picture, at the page's address with `preview.png` after it."""

from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext_noop
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.limits import Allowance, Bucket
from core.refusals import Overloaded
from games.previews.preview import Picture, of_the_site, page_at

# A chat's own servers fetch for all of its users.
# Translators: As in "That is too many new pictures in a minute."
NEW_PICTURES = Allowance(gettext_noop("new pictures"), per_player=60, per_address=60)


class DrawingLimit(Bucket):
    """The limit on a process's drawing, which many addresses together could keep busy."""

    RATE, BURST = 3, 30


drawing_limit = DrawingLimit()


@require_safe
@cache_control(no_cache=True)  # or a picture would outlast a void or a revoked invitation
def picture(request: HttpRequest, page: str = "") -> HttpResponse:
    """Serves the page's picture, or the site's if a stranger may know nothing of the page."""
    preview = None
    if page:
        found = page_at(resolve(f"/{page}/"), request.GET.dict())
        if not found:
            raise Http404
        preview = found.preview()
    shown = (preview or of_the_site()).picture
    tag = f'"{shown.digest}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        caches["pictures"].get(shown.digest) or _draw(shown, request), content_type="image/png"
    )
    response["ETag"] = tag
    return response


def _draw(shown: Picture, request: HttpRequest) -> bytes:
    """Draws a picture and caches it, unless the address or the process is past its limit."""
    from games.previews.drawing import png  # so that only a process that draws loads Pillow

    NEW_PICTURES.spend(Visitor(address=request.META.get("REMOTE_ADDR", "")))
    if not drawing_limit.take():
        raise Overloaded
    drawn = png(shown)
    caches["pictures"].set(shown.digest, drawn)
    return drawn
