"""The session's cookie: finding it, keeping it alive, and keeping what it opens out of caches."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from accounts.signing_in.sessions import SessionStore
from accounts.visitors import has_token

# Browsers that last came under 0.2.0 hold their session in this one. It is never set or deleted
# here, since any other Django site on the host may have it too.
_DJANGOS_NAME = "sessionid"
_KEY = re.compile("[a-z0-9]{32}")
_RENEWED_AFTER = dt.timedelta(days=1)


def key_in(cookies: Mapping[str, str]) -> str | None:
    """Returns the session key among a request's cookies, if it has the form of one."""
    key = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(_DJANGOS_NAME, "")
    return key if _KEY.fullmatch(key) else None


class SessionMiddleware(middleware.SessionMiddleware):
    """Renews a session that is in use once a day, and marks a signed-in answer as private.

    SESSION_SAVE_EVERY_REQUEST would write for every page, which on SQLite holds up moves.
    """

    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        if has_token(request) or (session.stored_expiry and auth.SESSION_KEY in session):
            add_never_cache_headers(response)
        if response.status_code < 500 and _needs_new_cookie(request, session):
            add_never_cache_headers(response)
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                str(session.session_key),
                settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return super().process_response(request, response)


def _needs_new_cookie(request: HttpRequest, session: SessionStore) -> bool:
    """Renews the stored session if that is due, and says whether its cookie must be set."""
    if session.modified or not session.stored_expiry or not session.session_key:
        return False
    if session.get_expiry_date() - session.stored_expiry > _RENEWED_AFTER:
        with suppress(Error):  # the page is still good if the database takes no writes
            return session.renew()
    return settings.SESSION_COOKIE_NAME not in request.COOKIES
