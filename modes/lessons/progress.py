"""Where a learner is in the course."""

import datetime as dt
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from core import prepared
from games.models import Game
from modes.lessons.course import LESSONS
from modes.lessons.lesson import Lesson
from modes.lessons.mode import LESSON

_STILL_LEARNING_FOR = dt.timedelta(days=14)


def first_not_in(done: set[str]) -> Lesson | None:
    return next((it for it in LESSONS.values() if it.slug not in done), None)


def is_learning(player_id: int) -> prepared.Later[bool]:
    """Whether they have opened a lesson lately."""

    def lately(player: int, since: dt.datetime) -> QuerySet[Game, Any]:
        games = Game.objects.filter(player=player, started_at__gt=since, kind=LESSON.kind)
        return games.values_list("pk")[:1]

    since = timezone.now() - _STILL_LEARNING_FOR
    return prepared.later("a recent lesson", lately, player_id, since, then=bool)
