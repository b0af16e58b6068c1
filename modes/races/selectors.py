"""Reading races."""

import datetime as dt
from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.guest_labels import for_the_reader
from accounts.relations import blocked_by
from core.caching import cached
from core.ids import is_id
from games.access.sight import consents
from modes.races.models import MOST_MINUTES, Phase, Race, Seat
from modes.races.refusals import NoSuchRoom

MOST_LISTED = 30
_OPEN_ROOMS = "open-rooms"


class ListedRace(NamedTuple):
    """What a list shows of a room or a race. It is cheaper to cache than the models are."""

    url: str
    plain_names: list[str]
    player_ids: list[int | None]
    host_id: int | None
    minutes: int | None  # none by moves
    variant: str
    difficulty: str

    @property
    def names(self) -> list[str]:
        return list(map(for_the_reader, self.plain_names))

    @classmethod
    def of(cls, race: Race) -> "ListedRace":
        return cls(
            url=race.get_absolute_url(),
            plain_names=[seat.plain_name for seat in race.seats.all()],
            player_ids=[seat.player_id for seat in race.seats.all()],
            host_id=race.host.player_id if race.host else None,
            minutes=None if race.is_by_moves else race.minutes,
            variant=race.layout.variant,
            difficulty=race.difficulty,
        )


def races() -> QuerySet[Race]:
    seats = Seat.objects.select_related("player__rating", "entrant__game__layout")
    return Race.objects.select_related("rematch", "layout").prefetch_related(
        Prefetch("seats", seats)
    )


def find_race(race_id: str) -> Race:
    """Returns a race, with the seats of the races before and after it, or raises `NoSuchRoom`."""
    seats = Seat.objects.select_related("player", "entrant")
    found = (
        races()
        .select_related("previous")
        .prefetch_related(Prefetch("previous__seats", seats), Prefetch("rematch__seats", seats))
    )
    race = found.filter(pk=race_id).first() if is_id(race_id) else None
    if not race:
        raise NoSuchRoom
    return race


def open_rooms(viewer_id: int | None) -> list[ListedRace]:
    """Returns the public rooms that can be joined, without those whose host the viewer blocks."""
    rooms = _cached_for(viewer_id, _OPEN_ROOMS, _open_rooms)
    blocked = blocked_by(viewer_id) if rooms else set()
    return [room for room in rooms if room.host_id not in blocked]


@receiver(post_save, sender=Seat)
def _forget_open_rooms(**kwargs: Any) -> None:
    """Drops this process's list when a seat is taken, so that a new room's maker finds it there."""
    transaction.on_commit(lambda: caches["local"].delete(_OPEN_ROOMS))


def races_to_watch(viewer_id: int | None) -> list[ListedRace]:
    """Returns the public races under way whose players all let people watch."""
    return _cached_for(viewer_id, "races-to-watch", _races_to_watch)


def _cached_for(
    viewer_id: int | None, key: str, read: Callable[[], list[ListedRace]]
) -> list[ListedRace]:
    """Returns a cached list, read afresh if the viewer is in it: they may just have left."""
    listed = cached(key, read)
    if viewer_id and any(viewer_id in race.player_ids for race in listed):
        return cached(key, read, refresh=True)
    return listed


def _open_rooms() -> list[ListedRace]:
    waiting = races().filter(is_public=True, starts_at=None).order_by("-created_at")
    return [
        ListedRace.of(race)
        for race in waiting[: 4 * MOST_LISTED]
        if not race.is_full and any(seat.is_present for seat in race.seats.all())
    ][:MOST_LISTED]


def _races_to_watch() -> list[ListedRace]:
    since = timezone.now() - dt.timedelta(minutes=MOST_MINUTES)
    recent = races().filter(is_public=True, starts_at__gt=since).order_by("-starts_at")
    return [
        ListedRace.of(race)
        for race in recent[: 4 * MOST_LISTED]
        if race.phase is Phase.RACING and all(consents(seat.player) for seat in race.seats.all())
    ][:MOST_LISTED]
