"""Slow work after the end of a game. It is done once, by any process, after any crash.

The ending's transaction stores a row for each task. A process claims a row for a while and works
without a lock. Then one transaction deletes the row and stores what the work found.
"""

import datetime as dt
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, transaction
from django.utils import timezone

from core import scheduler
from core.refusals import Unavailable
from games.models import FollowUp, Game
from games.play.endings import Change, Ending

logger = logging.getLogger(__name__)

Found = TypeVar("Found")

FIRST_CLAIM = dt.timedelta(seconds=30)  # doubled after each that came to nothing
_MOST_DOUBLINGS = 7
_BATCH = 100


@dataclass(frozen=True)
class Task(Generic[Found]):
    """`examine` and `store` get the result as it is by then, which a void may have changed."""

    name: str
    is_wanted: Callable[[Ending], bool]
    examine: Callable[[Ending], Found]  # the slow part; it may run again, so it changes nothing
    store: Callable[[Ending, Found], object]  # takes effect exactly once


_tasks: dict[str, Task[Any]] = {}


def register(task: Task[Any]) -> None:
    if _tasks.setdefault(task.name, task) is not task:
        raise ImproperlyConfigured(f"Two follow-up tasks are called {task.name!r}.")

    def follow_up() -> None:
        work_through(task)

    # A chore each, so that a slow task holds up no other.
    scheduler.every(2, follow_up, f"After a game: {task.name.replace('_', ' ')}")


def queue(ending: Ending, **kwargs: Any) -> None:
    FollowUp.objects.bulk_create(
        FollowUp(game=ending.game, task=name, change=ending.change)
        for name, task in _tasks.items()
        if task.is_wanted(ending)
    )


def work_through(task: Task[Any]) -> None:
    due = FollowUp.objects.filter(task=task.name, due_at__lte=timezone.now())
    while batch := list(due.order_by("due_at", "pk")[:_BATCH]):
        for row in filter(_claim, batch):
            try:
                _carry_out(task, row)
            except Game.DoesNotExist:  # deleted, with its player's account and this row
                continue
            except (OperationalError, Unavailable):
                raise  # an outage, which the other rows would meet too
            except Exception:
                logger.exception("%s failed, and will be tried again", row)


def _claim(row: FollowUp) -> bool:
    until = timezone.now() + FIRST_CLAIM * 2 ** min(row.claims, _MOST_DOUBLINGS)
    unclaimed = FollowUp.objects.filter(pk=row.pk, claims=row.claims)
    return bool(unclaimed.update(claims=row.claims + 1, due_at=until))


def _carry_out(task: Task[Any], row: FollowUp) -> None:
    game = Game.objects.select_related("layout", "player", "result").get(pk=row.game_id)
    ending = Ending(game, game.result, Change(row.change))
    found = task.examine(ending)
    with transaction.atomic():
        # Whatever deletes a game locks it before this row, so the other order could deadlock.
        Game.objects.select_for_update().values("pk").get(pk=game.pk)
        # If the claim ran out and another process took over, only one of the two deletes the row.
        if FollowUp.objects.filter(pk=row.pk).delete()[0]:
            task.store(ending, found)
