"""The JSON API: every app's routes, and one form for every error."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.http.request import RawPostDataException
from ninja.errors import HttpError, ValidationError

from accounts.access.callers import SESSION_ONLY
from core.api import json_refusal
from core.refusals import InvalidField, NotJson, Refusal, TooLarge
from freecell_site.api_reference import Reference
from freecell_site.openapi import DescribedAPI

api = DescribedAPI(
    title=settings.FREECELL_NAME,
    version="1",
    description="Ignore fields, codes and statuses that you do not know: more may be added.",
    urls_namespace="api",
    auth=SESSION_ONLY,
    docs=Reference(),
)
api.add_router("", "accounts.api.router")
api.add_router("", "analysis.api.router")
api.add_router("", "modes.clubs.api.router")
api.add_router("", "modes.duels.api.router")
api.add_router("", "games.api.router")
api.add_router("", "leaderboards.api.router")
api.add_router("", "modes.lessons.api.router")
api.add_router("", "profiles.api.router")
api.add_router("", "modes.puzzles.api.router")
api.add_router("", "modes.races.api.router")
api.add_router("", "reactions.api.router")
api.add_router("", "reports.api.router")
api.add_router("", "modes.sequence.api.router")
api.add_router("", "modes.streaks.api.router")
api.add_router("", "modes.tables.api.router")


@api.exception_handler(Refusal)
def handle_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return json_refusal(refusal)


@api.exception_handler(ValidationError)
def handle_invalid_field(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """Refuses a request that fails validation, naming the first field that is wrong."""
    first = error.errors[0]
    source, *path = first["loc"]
    if source == "body":  # its first step is the view's own name for the body
        path = path[1:] or [source]
    field = ".".join(map(str, path))
    return json_refusal(InvalidField(field=field[:40], problem=first["msg"]))


@api.exception_handler(HttpError)
@api.exception_handler(RawPostDataException)
@api.exception_handler(RequestDataTooBig)
def handle_unreadable_body(request: HttpRequest, error: object) -> HttpResponse:
    """Refuses a body that is too large, is not JSON, or was read as a form by the CSRF check."""
    cause = error.__cause__ if isinstance(error, HttpError) else error
    return json_refusal(TooLarge() if isinstance(cause, RequestDataTooBig) else NotJson())
