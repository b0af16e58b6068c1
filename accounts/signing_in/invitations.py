"""The invitation that a visitor holds. Each app that invites people registers its kind."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import auth
from django.http import HttpRequest

_SESSION_KEY = "invitation"

_checks: dict[str, Callable[[str], None]] = {}


class Held(NamedTuple):
    kind: str
    key: str

    def check(self) -> None:
        _checks[self.kind](self.key)


def register(kind: str, check: Callable[[str], None]) -> None:
    """Call it in an app's `ready`. `check` raises a `Refusal` if a key no longer admits anyone."""
    _checks[kind] = check


def hold(request: HttpRequest, kind: str, key: str) -> None:
    """Keeps it in the session, in the place of any other, through signing in or up."""
    # Signing in would empty a session that is left from a banned or deleted account.
    if not request.user.is_authenticated and auth.SESSION_KEY in request.session:
        request.session.flush()
    request.session[_SESSION_KEY] = [kind, key]


def take(request: HttpRequest, kind: str) -> str | None:
    """Removes and returns the held key, if it is of that kind."""
    if not (invitation := held(request)) or invitation.kind != kind:
        return None
    del request.session[_SESSION_KEY]
    return invitation.key


def held(request: HttpRequest) -> Held | None:
    stored = request.session.get(_SESSION_KEY)
    return Held(*stored) if stored else None
