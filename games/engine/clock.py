"""The game clock. All times are milliseconds since the game began."""

from typing import NamedTuple


class Clock(NamedTuple):
    """A game's clock, which can be paused by the player or held at a finish."""

    paused_for: int = 0
    paused_at: int | None = None
    # The reading while the clock is held. Time passes unseen, and counts if play goes on.
    held_at: int | None = None

    @property
    def is_running(self) -> bool:
        return self.paused_at is None and self.held_at is None

    def read(self, now: int) -> int:
        """Returns the time that counts, without the pauses."""
        if self.held_at is not None:
            return self.held_at
        return (now if self.paused_at is None else self.paused_at) - self.paused_for

    def pause(self, now: int) -> "Clock":
        return self._replace(paused_at=now)

    def resume(self, now: int) -> "Clock":
        assert self.paused_at is not None
        return self._replace(paused_for=self.paused_for + now - self.paused_at, paused_at=None)

    def hold(self, now: int) -> "Clock":
        """Freezes the reading, until `release`."""
        return self._replace(held_at=self.read(now))

    def release(self) -> "Clock":
        return self if self.held_at is None else self._replace(held_at=None)
