"""Long loops pause while a player's command is being stored.

A command changes threads about a dozen times, and beside a busy thread waits at each of them.
"""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_STEP_SECONDS = 0.001
_MOST_STEPS = 4  # and then it works for as long, so it ends however busy the players are

under_way: set[object] = set()  # whoever is storing a command is in it meanwhile


def giving_way(items: Iterable[T], *, at_once: int = 200) -> Iterator[T]:
    """The first `at_once` items are not held up. Never use it on the event loop."""
    may_pause_at = 0.0
    for index, item in enumerate(items):
        if under_way and index >= at_once and time.monotonic() >= may_pause_at:
            for _ in range(_MOST_STEPS):
                if under_way:
                    time.sleep(_STEP_SECONDS)
            may_pause_at = time.monotonic() + _MOST_STEPS * _STEP_SECONDS
        yield item
