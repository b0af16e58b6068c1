"""The store of sessions. Sockets read one without a request, and check them again in bulk."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple, cast

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from core import prepared

_KEYS_PER_QUERY = 500


class SessionStore(db.SessionStore):
    stored_expiry: dt.datetime | None = None  # once its row has been read

    def renew(self) -> bool:
        """Moves its expiry on, unless it has ended. Saving could undo another request's change."""
        row = Session.objects.filter(pk=self.session_key)
        return bool(row.update(expire_date=self.get_expiry_date()))

    def _get_session_from_db(self) -> Session | None:
        """Django's own query, prepared."""
        for session in prepared.fetch("session", _unexpired, self.session_key, timezone.now()):
            self.stored_expiry = session.expire_date
            return cast(Session, session)
        self._session_key = None
        return None


def _unexpired(key: str, now: dt.datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class Credentials(NamedTuple):
    """What was true when a socket opened, and has to stay true."""

    session_key: str
    user_id: int | None
    password_mark: str | None


def identify(session_key: str | None, address: str) -> tuple[Visitor, Credentials]:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = address
    request.session = SessionStore(session_key)
    request.user = auth.get_user(request)
    visitor = Visitor.of(request)
    mark = request.session.get(auth.HASH_SESSION_KEY) if visitor.user_id else None
    return visitor, Credentials(session_key or "", visitor.user_id, mark)


def ended(credentials: Collection[Credentials]) -> set[Credentials]:
    """Those that a sign-out, an expiry, a new password or a deactivation has ended."""
    waiting, found = list(credentials), set()
    for first in range(0, len(waiting), _KEYS_PER_QUERY):
        found |= _ended(waiting[first : first + _KEYS_PER_QUERY])
    return found


def _ended(batch: list[Credentials]) -> set[Credentials]:
    sessions = Session.objects.filter(
        pk__in=[each.session_key for each in batch], expire_date__gt=timezone.now()
    )
    live = set(sessions.values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[each.user_id for each in batch], is_active=True)
    marks: dict[int | None, str] = {
        user.pk: user.get_session_auth_hash() for user in users.only("password", "session_salt")
    }
    return {
        each
        for each in batch
        if each.session_key not in live or marks.get(each.user_id) != each.password_mark
    }
