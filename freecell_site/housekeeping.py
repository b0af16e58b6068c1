"""Recurring work, done by every serving process so that a site needs no cron."""

import logging
import threading
import time
from collections.abc import Callable

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection

from games import cleaning, dailies, deadlines, screening
from games.errors import Unavailable
from races import rooms

logger = logging.getLogger(__name__)

Chore = Callable[[], None]


def clean_up() -> None:
    SessionStore.clear_expired()
    rooms.remove_abandoned()
    cleaning.remove_unplayed_guest_games()
    cleaning.remove_unused_layouts()


# Seconds between runs. Each chore has to be safe to run in several processes at once.
CHORES: dict[Chore, float] = {
    deadlines.settle_due: 2,
    screening.screen_new_wins: 30,
    dailies.deal_ahead: 600,
    clean_up: 3600,
}


def start() -> None:
    for chore, interval in CHORES.items():
        threading.Thread(
            target=_repeat, args=(chore, interval), name=chore.__name__, daemon=True
        ).start()


def _repeat(chore: Chore, interval: float) -> None:
    while True:
        try:
            chore()
        except (Error, Unavailable) as error:
            logger.warning("%s will be tried again: %s", chore.__name__, error)
        except Exception:
            logger.exception("%s failed", chore.__name__)
        connection.close()
        time.sleep(interval)
