"""Limits: allowances for a player and an address, token buckets, and threads that wait."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Protocol

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from core.database import release_connection
from core.refusals import Overloaded, RateLimited
from core.shared_store import TIMEOUTS, redis_or_else

WINDOW_SECONDS = 60
MOST_WAITING = 48

_may_wait = threading.BoundedSemaphore(MOST_WAITING)


class Asker(Protocol):
    """Whoever spends an allowance. `accounts.visitors.Visitor` is one."""

    @property
    def user_id(self) -> int | None: ...
    @property
    def guest_id(self) -> str: ...
    @property
    def address(self) -> str: ...


@dataclass(frozen=True)
class Allowance:
    """How much one player, and one address, may do in the minute from their first use."""

    name: str  # a plural for `RateLimited`, such as "new games", marked with `gettext_noop`
    per_player: int
    per_address: int

    def spend(self, asker: Asker, cost: int = 1, *, only_once: bool = False) -> None:
        """Counts a use, and raises `RateLimited` past a limit.

        What an account can do `only_once` is not counted for its address, so that a whole club in
        one room can do it together.
        """
        if not settings.FREECELL_RATE_LIMITS:
            return
        is_spared = only_once and asker.user_id
        for scope, who, most in [
            ("player", asker.user_id or asker.guest_id, self.per_player),
            ("address", "" if is_spared else network_of(asker.address), self.per_address),
        ]:
            limit = RateLimitItemPerSecond(most, WINDOW_SECONDS)
            if who and not _hit(limit, cost, self.name, scope, str(who)):
                raise RateLimited(what=self.name)


def _hit(limit: RateLimitItem, cost: int, *key: str) -> bool:
    """Counts a use and says whether it is allowed: in Redis, or without that in this process."""
    locally = partial(local_limiter().hit, limit, *key, cost=cost)
    if not settings.REDIS_URL:
        return locally()
    return redis_or_else(lambda: shared_limiter().hit(limit, *key, cost=cost), locally)


@cache
def shared_limiter() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, **TIMEOUTS))


@cache
def local_limiter() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(MemoryStorage())


def network_of(address: str) -> str:
    """Returns what limits count an address as: itself, or for IPv6 its subscriber's /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if not isinstance(parsed, IPv6Address):
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))


class Bucket:
    """A token bucket, in memory. It allows `BURST` at once, and then `RATE` a second."""

    RATE: float
    BURST: int

    def __init__(self) -> None:
        self._tokens = float(self.BURST)
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        """Spends one token, and says whether there was one."""
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._filled_at) * self.RATE, self.BURST)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


@contextmanager
def long_wait() -> Iterator[None]:
    """Gives the database connection back for a wait, or raises `Overloaded` if too many wait.

    Each holds one of the server's threads, and some must be left for other pages.
    """
    if not _may_wait.acquire(blocking=False):
        raise Overloaded
    try:
        release_connection()
        yield
    finally:
        _may_wait.release()
