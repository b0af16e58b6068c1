"""How often one player, and one address, may ask for costly things."""

from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Protocol

from django.conf import settings
from django.core.cache import cache

from core.refusals import RateLimited

WINDOW_SECONDS = 60


class Asker(Protocol):
    @property
    def user_id(self) -> int | None: ...
    @property
    def guest_id(self) -> str: ...
    @property
    def address(self) -> str: ...


@dataclass(frozen=True)
class Allowance:
    """Counted in the cache, for a minute from the first use. Many may share an address."""

    name: str
    per_player: int
    per_address: int

    def spend(self, visitor: Asker) -> None:
        if not settings.FREECELL_RATE_LIMITS:
            return
        limits = {
            ("player", visitor.user_id or visitor.guest_id): self.per_player,
            ("address", _network(visitor.address)): self.per_address,
        }
        for (scope, who), limit in limits.items():
            if who and _count(f"limit:{self.name.replace(' ', '-')}:{scope}:{who}") > limit:
                raise RateLimited(what=self.name)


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
