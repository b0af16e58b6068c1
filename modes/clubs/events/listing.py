"""Which events a player can find."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.database import FromNow
from modes.clubs.access import is_known_to
from modes.clubs.events.names import event_name
from modes.clubs.models import Attempt, Entry, Event

_ABOUT_TO_OPEN = dt.timedelta(minutes=15)
_OPEN_OR_ABOUT_TO = Event.objects.filter(
    closed_at=None, ends_at__gt=FromNow(), starts_at__lte=FromNow(_ABOUT_TO_OPEN)
).values_list("pk", "name", "club__name", "ends_at", "deals", "starts_at", "time_zone", named=True)
_ATTEMPTS = Entry.objects.filter(attempts__isnull=False).values_list("event", flat=True)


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
    """Returns the public events, and those of the player's clubs."""
    return Event.objects.filter(is_known_to(player_id)).select_related("club", "repeat")


def most_pressing(events: Iterable[Any]) -> Event | None:
    """Returns the one of `current_events` that is to be played first."""
    soon = timezone.now() + _ABOUT_TO_OPEN
    return min(
        events,
        key=lambda event: (event.starts_at > soon, event.rounds_played >= event.deals),
        default=None,
    )


def current_events(player_id: int | None) -> QuerySet[Event]:
    """Returns the events that are open or to come, by when they close. Adds `rounds_played`."""
    events = known_events(player_id).filter(_is_current(timezone.now()))
    theirs = Attempt.objects.filter(entry__event=OuterRef("pk"), entry__player=player_id or 0)
    played = theirs.values("entry").annotate(rounds=Count("pk")).values("rounds")
    events = events.annotate(rounds_played=Coalesce(Subquery(played), 0))
    return events.order_by("ends_at", "starts_at", "pk")


def rounds_waiting(player_id: int) -> list[RoundsWaiting]:
    """Returns the events that are open or about to be, and that the player has not finished.

    Their clubs' come first, and then the public ones.
    """
    now = timezone.now()
    events = _OPEN_OR_ABOUT_TO.filter(is_known_to(player_id))
    rows = list(events)
    if not rows:
        return []
    # The home page asks, so what is rarely needed has a query of its own.
    if any(row.starts_at > now for row in rows):
        rows = list(events.filter(_is_current(now)))
    events_of_attempts = _ATTEMPTS.filter(player=player_id, event__in=[row.pk for row in rows])
    played = Counter(events_of_attempts)
    waiting = [
        RoundsWaiting(
            id=row.pk,
            name=event_name(row.name),
            club=row.club__name,
            ends_at=row.ends_at,
            rounds_left=row.deals - played[row.pk],
            starts_at=row.starts_at,
            time_zone=row.time_zone,
            is_open=row.starts_at <= now,
        )
        for row in rows
        if played[row.pk] < row.deals
    ]
    return sorted(waiting, key=lambda event: (not event.club, event.ends_at))


def _is_current(now: dt.datetime) -> Q:
    """Matches events that are not over, but not a repeat's next while this week's is still on."""
    not_over = Q(ends_at__gt=now)
    earlier = Event.objects.filter(
        not_over, repeat=OuterRef("repeat"), repeat__is_running=True, number__lt=OuterRef("number")
    )
    return not_over & (Q(starts_at__lte=now) | ~Q(Exists(earlier)))
