"""Who is asking: a signed-in player, a guest who has played, or someone new."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from accounts.models import Token

# In the session's data and not its key, since signing in changes the key.
GUEST_SESSION_KEY = "guest"


@dataclass(frozen=True, slots=True)
class Visitor:
    user_id: int | None = None
    guest_id: str = ""
    address: str = ""
    by_token: bool = False  # a program, acting for the signed-in player
    gets_no_body: bool = False  # a HEAD request, which shows them nothing
    queued_seconds: float = 0  # how long the request waited behind those of other addresses

    @property
    def is_new(self) -> bool:
        """Returns whether they have neither an account nor a game, as a crawler has not."""
        return not (self.user_id or self.guest_id)

    def is_player(self, user_id: int | None, guest_id: str) -> bool:
        """Returns whether a row with that player or guest is theirs."""
        return user_id == self.user_id if user_id else bool(guest_id) and guest_id == self.guest_id

    @classmethod
    def of(cls, request: HttpRequest) -> "Visitor":
        user_id = request.user.pk
        return cls(
            user_id=user_id,
            guest_id="" if user_id else request.session.get(GUEST_SESSION_KEY, ""),
            address=request.META.get("REMOTE_ADDR", ""),
            by_token=has_token(request),
            gets_no_body=request.method == "HEAD",
            queued_seconds=request.META.get("asgi.scope", {}).get("queued_seconds", 0),
        )

    @classmethod
    def about_to_play(cls, request: HttpRequest) -> "Visitor":
        """Returns the visitor, making someone new a guest. Mere readers get no stored session."""
        if not request.user.is_authenticated:
            request.session.setdefault(GUEST_SESSION_KEY, secrets.token_urlsafe(16))
        return cls.of(request)


def has_token(request: HttpRequest) -> bool:
    return isinstance(getattr(request, "auth", None), Token)


def preferences_of(request: HttpRequest) -> dict[str, Any] | None:
    """Returns a player's preferences, for a page's scripts. A guest's are in the browser."""
    return request.user.preferences.model_dump() if request.user.is_authenticated else None
