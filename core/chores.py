"""Recurring work, done by every serving process so that a site needs no cron."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error, close_old_connections

from core.refusals import Unavailable

logger = logging.getLogger(__name__)

Chore = Callable[[], None]

MINUTE, HOUR = 60, 3600

_intervals: dict[Chore, float] = {}


def every(seconds: float, chore: Chore) -> None:
    """Call it in an app's `ready`. The chore has to be safe to run in several processes at once."""
    _intervals[chore] = seconds


def start() -> None:
    for chore, seconds in _intervals.items():
        threading.Thread(
            target=_repeat, args=(chore, seconds), name=chore.__name__, daemon=True
        ).start()


def _repeat(chore: Chore, seconds: float) -> None:
    while True:
        try:
            chore()
        except (Error, Unavailable) as error:
            logger.warning("%s will be tried again: %s", chore.__name__, error)
        except Exception:
            logger.exception("%s failed", chore.__name__)
        close_old_connections()
        time.sleep(seconds)
