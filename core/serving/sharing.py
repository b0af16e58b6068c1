"""Reading once for everyone what is the same for everyone. Nothing needs to be invalidated.

A reading that began after a request arrived is as good as its own, so the requests in a queue share
one. Beyond that, what pages ask for very often is read twice a second. A quiet site is exact.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar, cast

from core.buckets import Bucket
from core.serving import visits

T = TypeVar("T")

_MOST_KEPT = 200


class _FreshReadings(Bucket):
    RATE = 2
    BURST = 10


class _Reading(NamedTuple):
    began: float
    value: Any
    allowed: _FreshReadings

    def will_do_for(self, visit: visits.Visit) -> bool:
        return self.began > visit.arrived_at or (visit.may_lag and not self.allowed.take())


_lock = threading.Lock()
_readings: OrderedDict[Hashable, _Reading] = OrderedDict()


def read_once(key: Hashable, read: Callable[[], T], *, afresh: bool = False) -> T:
    """Nobody may change the value that it returns."""
    kept, visit = _readings.get(key), visits.current()
    if kept and not afresh and kept.will_do_for(visit):
        return cast(T, kept.value)
    reading = _Reading(time.monotonic(), read(), kept.allowed if kept else _FreshReadings())
    with _lock:
        if reading.began >= _readings.get(key, reading).began:  # a slower one may be older
            _readings[key] = reading
            _readings.move_to_end(key)
        if len(_readings) > _MOST_KEPT:
            _readings.popitem(last=False)
    return cast(T, reading.value)
