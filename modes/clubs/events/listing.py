"""Which events a player can find."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from core import prepared
from modes.clubs.access import is_known_to
from modes.clubs.models import Attempt, Event

_ABOUT_TO_OPEN = dt.timedelta(minutes=15)


class RoundsWaiting(NamedTuple):
    id: str
    name: str
    club: str | None
    ends_at: dt.datetime
    rounds_left: int
    starts_at: dt.datetime
    time_zone: str
    is_open: bool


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
    """Open or to come, the first to close first. Adds `rounds_played`."""
    events = known_events(player_id).filter(_is_current(timezone.now()))
    events = events.annotate(rounds_played=_rounds_played(player_id))
    return events.order_by("ends_at", "starts_at", "pk")


def rounds_waiting(player_id: int) -> prepared.Later[list[RoundsWaiting]]:
    """The events that are open or about to be, and that they have not finished.

    Their clubs' come first, and then the public ones.
    """

    def theirs(player: int, now: dt.datetime, soon: dt.datetime) -> QuerySet[Event, Any]:
        events = known_events(player).filter(_is_current(now), starts_at__lte=soon, closed_at=None)
        events = events.annotate(left=F("deals") - _rounds_played(player)).filter(left__gt=0)
        return events.values_list(
            "pk", "name", "club__name", "ends_at", "left", "starts_at", "time_zone"
        )

    def in_order(rows: list[Any]) -> list[RoundsWaiting]:
        waiting = (RoundsWaiting._make((*row, row[-2] <= now)) for row in rows)
        return sorted(waiting, key=lambda event: (not event.club, event.ends_at))

    now = timezone.now()
    soon = now + _ABOUT_TO_OPEN
    return prepared.later("rounds waiting", theirs, player_id, now, soon, then=in_order)


def _is_current(now: dt.datetime) -> Q:
    """Not over. A running repeat's next is left out until it opens or this week's closes."""
    not_over = Q(ends_at__gt=now)
    earlier = Event.objects.filter(
        not_over, repeat=OuterRef("repeat"), repeat__is_running=True, number__lt=OuterRef("number")
    )
    return not_over & (Q(starts_at__lte=now) | ~Q(Exists(earlier)))


def _rounds_played(player_id: int | None) -> Coalesce:
    theirs = Attempt.objects.filter(entry__event=OuterRef("pk"), entry__player=player_id or 0)
    return Coalesce(Subquery(theirs.values("entry").annotate(n=Count("pk")).values("n")), 0)
