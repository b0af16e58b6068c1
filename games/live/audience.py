"""The player's side of being watched: a game is published only while somebody asks for it."""

import time
from collections.abc import Callable

from core.realtime import pubsub
from core.realtime.feeds import REFRESH_SECONDS
from games.play.loaded import Play
from games.wire import states

# A process that dies cannot say that its spectators have gone.
_LEASE_SECONDS = 3 * REFRESH_SECONDS


class Audience:
    """The processes that follow one game, and how many spectators they have."""

    def __init__(self, play: Play, on_count: Callable[[int], None]) -> None:
        self._play, self._on_count = play, on_count
        self._leases: dict[str, tuple[float, int]] = {}  # by process: until when, and how many
        self._count = 0

    def hear(self, message: pubsub.Message) -> None:
        """Notes how many of a process's sockets watch: None once it no longer follows."""
        is_new = message["process"] not in self._leases
        seconds = 0 if message["spectators"] is None else _LEASE_SECONDS
        self._leases[message["process"]] = (time.monotonic() + seconds, message["spectators"] or 0)
        self._recount()
        if is_new:  # a move may have come since it read the database
            self.publish()

    def publish(self) -> None:
        if self._leases and self._recount():
            pubsub.publish(f"game.{self._play.game.pk}", {"state": states.state(self._play)})

    def _recount(self) -> bool:
        """Drops the leases that have run out, and returns whether any is left."""
        now = time.monotonic()
        self._leases = {name: lease for name, lease in self._leases.items() if lease[0] > now}
        count = sum(spectators for _, spectators in self._leases.values())
        if count != self._count:
            self._count = count
            self._on_count(count)
        return bool(self._leases)
