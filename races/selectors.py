"""Reading races."""

import datetime as dt

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from core.ids import is_id
from games.play.loaded import Play
from races.models import MOST_MINUTES, Phase, Race, Seat
from races.refusals import NoSuchRoom

MOST_LISTED = 30


def races() -> QuerySet[Race]:
    seats = Seat.objects.select_related("player", "game__result", "game__layout")
    return Race.objects.select_related("rematch").prefetch_related(Prefetch("seats", seats))


def find_race(race_id: str) -> Race:
    """With its time limit already acted on, if that has passed."""
    if not (is_id(race_id) and (race := races().filter(pk=race_id).first())):
        raise NoSuchRoom
    if race.phase is Phase.RACING and race.ends_at and race.ends_at <= timezone.now():
        for seat in race.seats.all():
            if seat.game and not seat.result:
                Play.load(seat.game)
        return races().get(pk=race_id)
    return race


def open_rooms() -> list[Race]:
    waiting = races().filter(is_public=True, starts_at=None).order_by("-created_at")
    return [
        race
        for race in waiting[: 4 * MOST_LISTED]
        if not race.is_full and any(seat.is_present for seat in race.seats.all())
    ][:MOST_LISTED]


def races_to_watch() -> list[Race]:
    since = timezone.now() - dt.timedelta(minutes=MOST_MINUTES)
    recent = races().filter(starts_at__gt=since).order_by("-starts_at")
    return [
        race
        for race in recent[: 4 * MOST_LISTED]
        if race.phase is Phase.RACING and all(seat.may_be_watched for seat in race.seats.all())
    ][:MOST_LISTED]
