"""Sessions as sockets need them: read without a request, and checked again in bulk."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor

_KEYS_PER_QUERY = 500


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
