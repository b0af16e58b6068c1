"""Who may call a route of the API. A route gives one of the constants here as its `auth`."""

from dataclasses import dataclass

from django.http import HttpRequest
from ninja.utils import check_csrf

from accounts.access import tokens
from accounts.refusals import NotWithToken
from core.refusals import CsrfFailed


@dataclass(frozen=True, kw_only=True)
class Callers:
    """Those whom a route admits. A session may call any, and the view decides what it gets."""

    anonymous: bool  # only described: the view turns them away, in its own words
    token: bool

    def __call__(self, request: HttpRequest) -> object:
        """Checks a request's token, or else its CSRF token. Ninja keeps the result as `auth`.

        The cookies of a request with a token are never read.
        """
        authorization = request.headers.get("Authorization", "")
        if not tokens.is_offered_in(authorization):
            if check_csrf(request):
                raise CsrfFailed
            return True
        token = tokens.authenticate(authorization)
        if not self.token:
            raise NotWithToken
        request.user = token.user
        return token


ANYONE = Callers(anonymous=True, token=True)
SESSION_OR_TOKEN = Callers(anonymous=False, token=True)
ANYONE_BUT_A_TOKEN = Callers(anonymous=True, token=False)
SESSION_ONLY = Callers(anonymous=False, token=False)  # that of a route which names none
