"""Which events a player can find."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from clubs.access import is_known_to
from clubs.models import Attempt, Event

_ABOUT_TO_OPEN = dt.timedelta(minutes=15)


def known_events(player_id: int | None) -> QuerySet[Event]:
    """The public ones, and those of their clubs."""
    return Event.objects.filter(is_known_to(player_id)).select_related("club", "repeat")


def most_pressing(events: Iterable[Any]) -> Event | None:
    """Of `current_events`: the one to be played first."""
    soon = timezone.now() + _ABOUT_TO_OPEN
    return min(
        events, key=lambda it: (it.starts_at > soon, it.rounds_played >= it.deals), default=None
    )


def current_events(player_id: int | None) -> QuerySet[Event]:
    """Open or to come, the first to close first. Adds `rounds_played`.

    Of a repeat, next week's is left out while this week's is open.
    """
    not_over = Q(ends_at__gt=timezone.now())
    earlier = Event.objects.filter(
        not_over, repeat=OuterRef("repeat"), number__lt=OuterRef("number")
    )
    theirs = Attempt.objects.filter(entry__event=OuterRef("pk"), entry__player=player_id or 0)
    played = theirs.values("entry").annotate(count=Count("pk")).values("count")
    events = known_events(player_id).filter(not_over, ~Exists(earlier))
    events = events.annotate(rounds_played=Coalesce(Subquery(played), 0))
    return events.order_by("ends_at", "starts_at", "pk")
