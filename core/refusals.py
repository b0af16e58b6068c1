"""Refusals that any app may give. The engine builds on these, so they import nothing."""


class Refusal(Exception):
    code: str
    status = 400  # over HTTP


class BadMessage(Refusal):
    code = "bad_message"


class SignInRequired(Refusal):
    code, status = "sign_in_required", 401


class NotFound(Refusal):
    code, status = "not_found", 404


class NotAllowed(Refusal):
    code, status = "not_allowed", 409


class RateLimited(Refusal):
    code, status = "rate_limited", 429


class Unavailable(Refusal):
    code, status = "unavailable", 503

    def __init__(self, message: str = "The server cannot do that just now. Try again.") -> None:
        super().__init__(message)
