"""Refusals that come from the site rather than from the rules."""

from django.http import JsonResponse

from games.engine.errors import NotAllowed, Refusal


class BadMessage(Refusal):
    code = "bad_message"


class Stale(Refusal):
    code = "stale"


class RateLimited(Refusal):
    code = "rate_limited"


class Unavailable(Refusal):
    code = "unavailable"

    def __init__(self, message: str = "The server cannot do that just now. Try again.") -> None:
        super().__init__(message)


class NotFound(Refusal):
    code = "not_found"


class SignInRequired(Refusal):
    code = "sign_in_required"


class Spoiler(Refusal):
    code = "spoiler"


class DailyClosing(Refusal):
    code = "daily_closing"


_HTTP_STATUS: dict[type[Refusal], int] = {
    SignInRequired: 401,
    Spoiler: 403,
    NotFound: 404,
    DailyClosing: 409,
    NotAllowed: 409,
    RateLimited: 429,
    Unavailable: 503,
}


def http_status(refusal: Refusal) -> int:
    return next((status for kind, status in _HTTP_STATUS.items() if isinstance(refusal, kind)), 400)


def json_error(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"code": code, "message": message}, status=status)


def json_refusal(refusal: Refusal) -> JsonResponse:
    return json_error(http_status(refusal), refusal.code, str(refusal))
