"""Limits on an address's sockets. Each process counts alone: Redis costs more than a message."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from weakref import WeakValueDictionary

from django.conf import settings

from core.limits import Bucket, network_of

MOST_SOCKETS = 200  # of each kind, so that an address's viewers cannot shut out its players


class _Messages(Bucket):
    RATE = 300
    BURST = 3000


class _Openings(Bucket):
    RATE = 10
    BURST = 600


class Address:
    """The sockets that one address has open, and what they may send together."""

    def __init__(self) -> None:
        self.messages = _Messages()
        self._openings: defaultdict[type, _Openings] = defaultdict(_Openings)
        self._sockets: Counter[type] = Counter()

    def may_open(self, kind: type) -> bool:
        """Says whether one more socket of that class may open, and counts the attempt."""
        if not settings.FREECELL_RATE_LIMITS:
            return True
        return self._sockets[kind] < MOST_SOCKETS and self._openings[kind].take()

    @contextmanager
    def holding(self, kind: type) -> Iterator[None]:
        """Counts a socket of that class as open until the block ends."""
        self._sockets[kind] += 1
        try:
            yield
        finally:
            self._sockets[kind] -= 1


_in_use: WeakValueDictionary[str, Address] = WeakValueDictionary()


@lru_cache(4096)  # so that closing every socket does not refill the buckets
def address_of(client: str) -> Address:
    """Returns the counts that a client shares with the rest of its network."""
    return _in_use.setdefault(network_of(client), Address())
