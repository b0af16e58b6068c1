"""How often a player may ask for what is costly."""

import time

from django.conf import settings

from core.limits import Allowance
from games.refusals import TooFast

NEW_GAMES = Allowance("new games", per_player=30, per_address=120)
SEARCHES = Allowance("solver searches", per_player=60, per_address=180)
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
            raise TooFast(rate=self.RATE)
