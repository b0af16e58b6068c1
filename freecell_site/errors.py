"""How refusals and outages reach a visitor: as a page, or as the API's JSON."""

import logging

from django.db import DataError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language, gettext, gettext_noop

from accounts.models import User
from accounts.refusals import AccountDeleted, NoSuchPlayer
from core.api import json_refusal
from core.refusals import HasNul, NoSuchRoute, Refusal, Unavailable, WrongMethod
from games.models import Game
from games.refusals import GameDeleted
from modes.clubs.models import Event
from modes.clubs.refusals import NoSuchEvent
from modes.races.models import Race
from modes.races.refusals import NoSuchRoom

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError, InternalError)  # the last, when read-only
_RETRY_SECONDS = {429: 60, 503: 5}
_HEADINGS = {
    "bad_deal": gettext_noop("No such deal"),
    "daily_closing": gettext_noop("That daily is closing"),
    "not_found": gettext_noop("Not found"),
    "race_full": gettext_noop("That room is full"),
    "race_started": gettext_noop("That race has started"),
    "rate_limited": gettext_noop("Not so fast"),
    "sign_in_required": gettext_noop("Sign in to play"),
    "spoiler": gettext_noop("No spoilers"),
    "unavailable": gettext_noop("One moment"),
}
_rendered_pages: dict[tuple[str, str], str] = {}


def early_refusal(path: str, refusal: Refusal) -> HttpResponse:
    """Refuses a request that no view has answered, with no query and in next to no time.

    The rendered page is cached by reason and language, so `refusal` must have no fields.
    """
    if path.startswith("/api/"):
        response: HttpResponse = json_refusal(refusal)
    else:
        key = refusal.reason, get_language()
        if key not in _rendered_pages:
            _rendered_pages[key] = render_to_string("refusal.html", _context(refusal))
        response = HttpResponse(_rendered_pages[key], status=refusal.status)
    if refusal.status in _RETRY_SECONDS:
        response["Retry-After"] = _RETRY_SECONDS[refusal.status]
    response["Cache-Control"] = "no-store"
    response["X-Content-Type-Options"] = "nosniff"
    return response


def outage_page(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database is unavailable: %s", error)
    return early_refusal(request.path, Unavailable())


class RefusalMiddleware(MiddlewareMixin):
    """Middleware that turns a view's refusal, or an outage, into a response that says why."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):
            return outage_page(request, error)
        if isinstance(error, DataError) and "NUL" in str(error):  # PostgreSQL's text holds none
            return early_refusal(request.path, HasNul())
        refusal = error if isinstance(error, Refusal) else _refusal_if_deleted(request)
        if not refusal:
            return None
        if request.path.startswith("/api/"):
            return json_refusal(refusal)
        return render(request, "refusal.html", _context(refusal), status=refusal.status)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Adds Retry-After, and gives Django's own 404 and 405 the form of the site's errors."""
        if response.status_code >= 400 and request.session.session_key is None:
            request.session.modified = False  # a refused visitor does not become a guest
        if response.status_code in _RETRY_SECONDS:
            response.headers.setdefault("Retry-After", _RETRY_SECONDS[response.status_code])
        if response.get("Content-Type", "").startswith("application/json"):
            return response
        is_api = request.path.startswith("/api/")
        if response.status_code == 405:
            allowed = response["Allow"]
            if is_api:
                response = json_refusal(WrongMethod(allowed=allowed))
            else:
                response = render(request, "405.html", status=405)
            response["Allow"] = allowed
        return json_refusal(NoSuchRoute()) if is_api and response.status_code == 404 else response


def _context(refusal: Refusal) -> dict[str, object]:
    heading = refusal.heading or _HEADINGS.get(refusal.code, gettext_noop("That did not work"))
    return {"heading": gettext(heading), "refusal": refusal}


def _refusal_if_deleted(request: HttpRequest) -> Refusal | None:
    """Returns the refusal for a failed view whose subject, or whose visitor, has been deleted.

    A view takes no lock on what it finds, so any later query, write or template can miss it.
    Returns None if everything is still there, so that the failure is reported as a fault.
    """
    named = request.resolver_match.kwargs if request.resolver_match else {}
    if "game_id" in named and not Game.objects.filter(pk=named["game_id"]).exists():
        return GameDeleted()
    if "race_id" in named and not Race.objects.filter(pk=named["race_id"]).exists():
        return NoSuchRoom()
    if "event_id" in named and not Event.objects.filter(pk=named["event_id"]).exists():
        return NoSuchEvent()
    if "username" in named and not User.objects.named(named["username"]).exists():
        return NoSuchPlayer()
    if request.user.pk and not User.objects.filter(pk=request.user.pk).exists():
        return AccountDeleted()
    return None
