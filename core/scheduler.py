"""Recurring work, done by every serving process so that a site needs no cron."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import Error, close_old_connections

from core.refusals import Unavailable

logger = logging.getLogger(__name__)

Chore = Callable[[], None]

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Record:
    """How a chore has gone in one process. Times are seconds since 1970."""

    label: str
    interval: float
    running_since: float | None = None
    ended_at: float | None = None
    seconds: float = 0
    error: str = ""  # only its class, since a message may quote a password


_intervals: dict[Chore, float] = {}
_records: dict[Chore, Record] = {}


def every(seconds: float, chore: Chore, label: str) -> None:
    """Call it in an app's `ready`. The chore has to be safe to run in several processes at once.

    Staff see `label` on the admin's first page.
    """
    _intervals[chore] = seconds
    _records[chore] = Record(label, seconds)


def start() -> None:
    for chore, seconds in _intervals.items():
        threading.Thread(
            target=_repeat, args=(chore, seconds), name=chore.__name__, daemon=True
        ).start()


def records() -> list[Record]:
    return list(_records.values())


def run(chore: Chore) -> None:
    record, began, failure = _records[chore], time.time(), ""
    _records[chore] = replace(record, running_since=began)
    try:
        chore()
    except (Error, Unavailable) as error:
        failure = type(error).__name__
        logger.warning("%s will be tried again: %s", chore.__name__, error)
    except Exception as error:
        failure = type(error).__name__
        logger.exception("%s failed", chore.__name__)
    now = time.time()
    _records[chore] = replace(record, ended_at=now, seconds=now - began, error=failure)


def _repeat(chore: Chore, seconds: float) -> None:
    while True:
        run(chore)
        close_old_connections()
        time.sleep(seconds)
