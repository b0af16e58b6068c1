"""What closed events add up to: a club's seasons and champions, and a player's trophies."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Sum

from modes.clubs.access import is_known_to, members_of
from modes.clubs.events.scoring import written
from modes.clubs.models import Event, Place
from modes.clubs.models.standings import PODIUM

MOST_ON_A_PODIUM = 6  # with ties

_SCORED = Q(half_points__gt=0)


class SeasonRow(NamedTuple):
    rank: int
    player_id: int
    username: str
    half_points: int
    events: int
    titles: int


def seasons_of(club_id: str) -> list[int]:
    """Returns the years, by UTC, in which a club's played events began, the latest first."""
    years = played_events(club_id).datetimes("starts_at", "year", "DESC", dt.UTC)
    return [start.year for start in years]


def season_table(club_id: str, year: int) -> list[SeasonRow]:
    """Ranks the present members over a year. Equal points go to more titles, then share a rank."""
    places = Place.objects.filter(
        event__club=club_id,
        event__starts_at__year=year,
        entry__player__in=members_of(club_id).values("player"),
    )
    totals = (
        places.values_list("entry__player", "entry__player__username")
        .annotate(
            total=Sum("half_points"),
            events=Count("pk"),
            titles=Count("pk", filter=_SCORED & Q(rank=1)),
        )
        .order_by("-total", "-titles", "entry__player")
    )
    rows: list[SeasonRow] = []
    for place, (player_id, name, total, events, titles) in enumerate(totals, 1):
        is_level = rows and (rows[-1].half_points, rows[-1].titles) == (total, titles)
        rank = rows[-1].rank if is_level else place
        rows.append(SeasonRow(rank, player_id, name, total, events, titles))
    return rows


def played_events(club_id: str | None) -> QuerySet[Event]:
    """Returns the events that have closed and that somebody played, the latest first."""
    was_played = Exists(Place.objects.filter(event=OuterRef("pk")))
    return Event.objects.filter(was_played, club=club_id).order_by("-ends_at", "pk")


def with_champions(events: QuerySet[Event]) -> QuerySet[Event]:
    """Adds `champions`, the places of those who came first."""
    firsts = _named(Place.objects.filter(_SCORED, rank=1))[:MOST_ON_A_PODIUM]
    return events.prefetch_related(Prefetch("places", firsts, to_attr="champions"))


def podium_of(event: Event) -> list[tuple[int, str, str]]:
    """Returns the rank, name and points of each player on an event's podium."""
    places = _named(event.places.filter(_SCORED, rank__lte=PODIUM))[:MOST_ON_A_PODIUM]
    return [(place.rank, str(place.entry), written(place.half_points)) for place in places]


def trophies_of(player_id: int, viewer_id: int | None) -> QuerySet[Place]:
    """Returns a player's places on podiums. A club's are only for its members to see."""
    places = Place.objects.filter(_SCORED, entry__player=player_id, rank__lte=PODIUM)
    shown = places.filter(is_known_to(viewer_id, "event__")).select_related("event__club")
    return shown.order_by(F("event__ends_at").desc(), "pk")


def _named(places: QuerySet[Place]) -> QuerySet[Place]:
    return places.select_related("entry__player").order_by("rank", "pk")
