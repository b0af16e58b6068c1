"""The one form of the API's errors."""

from typing import Any

from django.http import JsonResponse
from ninja import Schema

from core.refusals import Refusal


class Error(Schema):
    code: str
    reason: str
    fields: dict[str, str | int]
    message: str


def or_error(responses: dict[int, Any]) -> dict[int, Any]:
    return {**responses, **dict.fromkeys([400, 401, 403, 404, 409, 413, 429, 503], Error)}


def json_refusal(refusal: Refusal) -> JsonResponse:
    return JsonResponse(refusal.as_json(), status=refusal.status)
