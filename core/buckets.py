"""A rate with a burst, counted in memory."""

import time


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
