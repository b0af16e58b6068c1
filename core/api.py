"""The one form of the API's errors."""

from typing import Any

from django.http import JsonResponse
from ninja import Schema

from core.refusals import Refusal


class Error(Schema):
    code: str
    message: str


def or_error(responses: dict[int, Any]) -> dict[int, Any]:
    return {**responses, **dict.fromkeys([400, 401, 403, 404, 409, 413, 429, 503], Error)}


def json_error(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"code": code, "message": message}, status=status)


def json_refusal(refusal: Refusal) -> JsonResponse:
    return json_error(refusal.status, refusal.code, str(refusal))
