"""Sessions: their store, their cookie, and how sockets read one and check many again."""

import datetime as dt
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple, cast

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts.models import User
from accounts.signing_in import devices
from accounts.visitors import Visitor, has_token

# Browsers that last came under 0.2.0 hold their session in this one. It is never set or deleted
# here, since any other Django site on the host may have it too.
_DJANGOS_NAME = "sessionid"
_KEY = re.compile("[a-z0-9]{32}")
_RENEWED_AFTER = dt.timedelta(days=1)


class SessionStore(db.SessionStore):
    """Django's store, which also notes when the stored session expires."""

    stored_expiry: dt.datetime | None = None  # once its row has been read

    def renew(self) -> bool:
        """Moves the stored expiry on, if there is one. Saving could undo another's change."""
        row = Session.objects.filter(pk=self.session_key)
        return bool(row.update(expire_date=self.get_expiry_date()))

    def _get_session_from_db(self) -> Session | None:
        session = cast(Session | None, super()._get_session_from_db())  # type: ignore[misc]
        if session:
            self.stored_expiry = session.expire_date
        return session


class Credentials(NamedTuple):
    """What was true when a socket opened, and has to stay true."""

    session_key: str
    user_id: int | None
    password_mark: str | None


def identify(session_key: str | None, address: str) -> tuple[Visitor, Credentials]:
    """Returns who holds a session, and what must stay true for their socket to stay open."""
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = address
    request.session = SessionStore(session_key)
    request.user = auth.get_user(request)
    visitor = Visitor.of(request)
    mark = request.session.get(auth.HASH_SESSION_KEY) if visitor.user_id else None
    return visitor, Credentials(session_key or "", visitor.user_id, mark)


def stamp_of(request: HttpRequest) -> dict[str, str]:
    """Returns the fields by which a row lasts only as long as this signed-in session."""
    mark = cast(User, request.user).get_session_auth_hash()
    return {"session_key": str(request.session.session_key), "password_mark": mark}


def ended(credentials: Collection[Credentials]) -> set[Credentials]:
    """Returns the credentials that a sign-out, an expiry, a new password or a ban has ended."""
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).only("pk")
    live = sessions.in_bulk({held.session_key for held in credentials})
    active = User.objects.filter(is_active=True).only("password", "session_salt")
    users = active.in_bulk({held.user_id for held in credentials})
    marks = {pk: user.get_session_auth_hash() for pk, user in users.items()}
    return {
        held
        for held in credentials
        if held.session_key not in live or marks.get(held.user_id) != held.password_mark
    }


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
            if is_renewed := session.renew():
                devices.note_use(request)
            return is_renewed
    return settings.SESSION_COOKIE_NAME not in request.COOKIES
