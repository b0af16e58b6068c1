"""The API's error, which every app's routes declare."""

from typing import Any

from ninja import Schema


class Error(Schema):
    code: str
    message: str


def or_error(responses: dict[int, Any]) -> dict[int, Any]:
    return {**responses, **dict.fromkeys([400, 401, 403, 404, 409, 413, 429, 503], Error)}
