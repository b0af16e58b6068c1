"""The one form of the API's errors, and of its pages."""

from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import JsonResponse
from ninja import Field, Schema

from core.refusals import BadToken, Refusal

BAD_TOKEN_CHALLENGE = 'Bearer error="invalid_token"'  # as in RFC 6750


class Error(Schema):
    code: str
    reason: str
    fields: dict[str, str | int]
    message: str
    url: str = Field("", description="A page that shows the way on, if there is one.")


class PageNumber(Schema):
    page: Annotated[int, Field(ge=1)] = 1


def rows_on_page(rows: QuerySet[Any], number: int, size: int) -> tuple[list[Any], int]:
    """Returns one page's rows, and how many there are in all. A page past the last is empty."""
    first, total = (number - 1) * size, rows.count()
    return list(rows[first : first + size]) if first < total else [], total


def or_error(responses: dict[int, Any]) -> dict[int, Any]:
    """Adds the statuses of refusals to a route's `response`."""
    return {**responses, **dict.fromkeys([400, 401, 403, 404, 409, 413, 429, 503], Error)}


def json_refusal(refusal: Refusal) -> JsonResponse:
    """Returns a refusal as the API's error response."""
    response = JsonResponse(refusal.as_json(), status=refusal.status)
    if refusal.status == 401:
        is_bad = isinstance(refusal, BadToken)
        response["WWW-Authenticate"] = BAD_TOKEN_CHALLENGE if is_bad else "Bearer"
    return response
