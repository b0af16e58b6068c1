"""Reading races."""

import datetime as dt

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.relations import blocked_by
from core.ids import is_id
from core.serving.sharing import read_once
from games.access.sight import consents
from modes.races.models import MOST_MINUTES, Phase, Race, Seat
from modes.races.refusals import NoSuchRoom

MOST_LISTED = 30


def races() -> QuerySet[Race]:
    seats = Seat.objects.select_related("player__rating", "entrant__game__layout")
    return Race.objects.select_related("rematch", "layout").prefetch_related(
        Prefetch("seats", seats)
    )


def find_race(race_id: str) -> Race:
    """With the seats of the races before and after it."""
    seats = Seat.objects.select_related("player", "entrant")
    found = (
        races()
        .select_related("previous")
        .prefetch_related(Prefetch("previous__seats", seats), Prefetch("rematch__seats", seats))
    )
    if is_id(race_id) and (race := found.filter(pk=race_id).first()):
        return race
    raise NoSuchRoom


def open_rooms(viewer_id: int | None) -> list[Race]:
    """Leaves out those whose host the viewer blocks."""
    listed = read_once("open rooms", _open_rooms)
    blocked = blocked_by(viewer_id) if listed else set()
    return [race for race in listed if not (race.host and race.host.player_id in blocked)]


def _open_rooms() -> list[Race]:
    waiting = races().filter(is_public=True, starts_at=None).order_by("-created_at")
    return [
        race
        for race in waiting[: 4 * MOST_LISTED]
        if not race.is_full and any(seat.is_present for seat in race.seats.all())
    ][:MOST_LISTED]


def races_to_watch() -> list[Race]:
    since = timezone.now() - dt.timedelta(minutes=MOST_MINUTES)
    recent = races().filter(is_public=True, starts_at__gt=since).order_by("-starts_at")
    return [
        race
        for race in recent[: 4 * MOST_LISTED]
        if race.phase is Phase.RACING and all(consents(seat.player) for seat in race.seats.all())
    ][:MOST_LISTED]
