"""How often one player, and one address, may ask for costly things."""

import time
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache

from accounts.visitors import Visitor
from games.errors import RateLimited

WINDOW_SECONDS = 60


@dataclass(frozen=True)
class Allowance:
    """Counted in the cache, for a minute from the first use. Many may share an address."""

    name: str
    per_player: int
    per_address: int

    def spend(self, visitor: Visitor) -> None:
        if not settings.FREECELL_RATE_LIMITS:
            return
        limits = {
            ("player", visitor.user_id or visitor.guest_id): self.per_player,
            ("address", _network(visitor.address)): self.per_address,
        }
        for (scope, who), limit in limits.items():
            if who and _count(f"limit:{self.name.replace(' ', '-')}:{scope}:{who}") > limit:
                raise RateLimited(f"That is too many {self.name} in a minute. Wait a little.")


NEW_GAMES = Allowance("new games", per_player=30, per_address=120)
SEARCHES = Allowance("solver searches", per_player=60, per_address=180)
ROOMS = Allowance("new rooms", per_player=6, per_address=20)
DOWNLOADS = Allowance("downloads", per_player=2, per_address=10)
VERDICTS = Allowance("solver verdicts", per_player=240, per_address=600)


class CommandBucket:
    """One socket's allowance of commands. One socket plays a game at a time."""

    RATE = 50  # a second
    BURST = 300

    def __init__(self) -> None:
        self._tokens = float(self.BURST)
        self._filled_at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._filled_at) * self.RATE, self.BURST)
        self._filled_at = now
        if self._tokens >= 1:
            self._tokens -= 1
        elif settings.FREECELL_RATE_LIMITS:
            raise RateLimited(f"A game takes {self.RATE} commands a second. Slow down a little.")


def _count(key: str) -> int:
    if cache.add(key, 1, WINDOW_SECONDS):
        return 1
    try:
        count = cache.incr(key)
    except ValueError:  # it expired just now
        return 1
    if count == 1:  # it expired inside Redis's two-step incr, which made it anew without an expiry
        cache.touch(key, WINDOW_SECONDS)
    return count


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if not isinstance(parsed, IPv6Address):
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
