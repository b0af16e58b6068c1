"""Spacing out the pages that fetch themselves again, so that a crowd costs no more than a few."""

import threading
import time

BETWEEN_REFETCHES_MS = 200
_LONGEST_WAIT_MS = 120_000


class Appointments:
    """A timetable that gives each page its own moment at which to fetch itself again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_ms = 0.0

    def next_in_ms(self) -> int:
        """Books the next free moment, and returns how long it is until then."""
        now_ms = time.monotonic() * 1000
        with self._lock:
            wait_ms = min(max(self._last_ms + BETWEEN_REFETCHES_MS - now_ms, 0), _LONGEST_WAIT_MS)
            self._last_ms = now_ms + wait_ms
        return round(wait_ms)
