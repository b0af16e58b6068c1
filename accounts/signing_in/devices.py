"""The browsers in which a player is signed in. allauth notes each as it signs in."""

import io
from typing import Any

from allauth.usersessions.models import UserSession
from django.core.management import call_command
from django.http import HttpRequest
from ua_parser import parse_device, parse_os, parse_user_agent

from accounts.models import User

MOST_SESSIONS = 50


def describe(user_agent: str) -> str:
    """Returns a device's browser and system, such as "Firefox, Windows", or "" if unknown."""
    user_agent = user_agent[:200]
    device = parse_device(user_agent)
    is_known_by_name = device and device.family in ("iPad", "iPhone")
    system = device if is_known_by_name else parse_os(user_agent)
    parts = filter(None, [parse_user_agent(user_agent), system])
    return ", ".join(part.family for part in parts)[:80]


def name_of(request: HttpRequest) -> str:
    return describe(request.headers.get("User-Agent", ""))


def note_use(request: HttpRequest) -> None:
    """Notes when and from where this session was last used."""
    if request.user.is_authenticated:
        UserSession.objects.create_from_request(request)


def sessions_of(user: User) -> list[UserSession]:
    """Returns a player's sessions, with this request's first, and then the latest used."""
    sessions = UserSession.objects.purge_and_list(user)
    return sorted(sessions, key=lambda each: (each.is_current(), each.last_seen_at), reverse=True)


def end_surplus(user: User, **kwargs: Any) -> None:
    """Makes room for a new session, by ending those that have been unused for longest."""
    if UserSession.objects.filter(user=user).count() < MOST_SESSIONS:
        return  # listing them reads each one, and allauth does that already
    others = [each for each in sessions_of(user) if not each.is_current()]
    for session in others[MOST_SESSIONS - 1 :]:
        session.end()


def forget_this(request: HttpRequest, **kwargs: Any) -> None:
    """Forgets a device as it signs out."""
    UserSession.objects.filter(session_key=request.session.session_key).delete()


def end_all(instance: User, **kwargs: Any) -> None:
    """Deletes the sessions of an account that is going. They hold what it signed in with."""
    for session in UserSession.objects.filter(user=instance):
        session.end()


def forget_ended() -> None:
    call_command("clear_usersessions", stdout=io.StringIO())
