"""The JSON API: every app's routes, and one form for every error."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.http.request import RawPostDataException
from ninja.errors import HttpError, ValidationError

from accounts.access.callers import SESSION_ONLY
from accounts.api import router as accounts
from core.api import json_refusal
from core.refusals import InvalidField, NotJson, Refusal, TooLarge
from freecell_site.api_reference import Reference
from freecell_site.errors import DATABASE_OUTAGES, outage
from freecell_site.openapi import DescribedAPI
from games.api import router as games
from leaderboards.api import router as leaderboards
from modes.clubs.api import router as clubs
from modes.duels.api import router as duels
from modes.lessons.api import router as lessons
from modes.puzzles.api import router as puzzles
from modes.races.api import router as races
from modes.streaks.api import router as win_streaks
from profiles.api import router as profiles

api = DescribedAPI(
    title=settings.FREECELL_NAME,
    version="1",
    description="Ignore fields, codes and statuses that you do not know: more may be added.",
    urls_namespace="api",
    auth=SESSION_ONLY,
    docs=Reference(),
)
api.add_router("", accounts)
api.add_router("", clubs)
api.add_router("", duels)
api.add_router("", games)
api.add_router("", leaderboards)
api.add_router("", lessons)
api.add_router("", profiles)
api.add_router("", puzzles)
api.add_router("", races)
api.add_router("", win_streaks)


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
def handle_unreadable_body(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, RequestDataTooBig):
        return handle_too_large(request, error.__cause__)
    return json_refusal(NotJson())  # the one other cause for which ninja raises this


@api.exception_handler(RequestDataTooBig)
def handle_too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return json_refusal(TooLarge())


@api.exception_handler(RawPostDataException)
def handle_multipart(request: HttpRequest, error: RawPostDataException) -> HttpResponse:
    """Refuses a multipart body, which the CSRF check has used up by reading it as a form."""
    return json_refusal(NotJson())


def handle_outage(request: HttpRequest, error: Exception) -> HttpResponse:
    return json_refusal(outage(error))


for error_class in DATABASE_OUTAGES:
    api.exception_handler(error_class)(handle_outage)
