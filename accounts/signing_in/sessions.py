"""The store of sessions. Sockets read one without a request, and check them again in bulk."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple, cast

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor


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
