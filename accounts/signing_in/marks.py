"""A cookie that tells the pages' scripts who is signed in, also when there is no connection.

It opens nothing. The browser files games under it, and sends it back with them.
"""

import hashlib

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from accounts.visitors import has_token

COOKIE = "player"
_COOKIE_AGE = 400 * 24 * 3600  # it has to outlast the session


def mark_of(user: User | AnonymousUser) -> str:
    """Returns a value that stands for one account, or "" for a guest.

    It needs no secret, so a new SECRET_KEY strands no games.
    """
    if not isinstance(user, User) or not user.pk:
        return ""
    return hashlib.sha256(f"{user.pk} {user.date_joined.timestamp()}".encode()).hexdigest()[:16]


class MarkMiddleware(MiddlewareMixin):
    """Middleware that keeps the cookie in step with who is signed in."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        sent = request.COOKIES.get(COOKIE, "")
        if has_token(request):
            return response
        has_lost_session = sent and not request.session.session_key
        # Otherwise finding the user would take a query, which fails during an outage.
        if response.status_code >= 500 or not (request.session.accessed or has_lost_session):
            return response
        mark = mark_of(request.user)
        if mark != sent:
            age, secure = _COOKIE_AGE if mark else 0, settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, mark, age, secure=secure, samesite="Lax")
        return response
