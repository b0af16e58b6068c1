"""What closed events add up to: a club's seasons and champions, and a player's trophies."""

import datetime as dt
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Sum, Window
from django.db.models.functions import Rank

from modes.clubs.access import is_known_to, members_of
from modes.clubs.events.scoring import written
from modes.clubs.models import PODIUM, Event, Place

MOST_ON_A_PODIUM = 6  # with ties
EVENTS_A_PAGE = 10

_SCORED = Q(half_points__gt=0)


class SeasonRow(NamedTuple):
    player_id: int
    username: str
    half_points: int
    events: int
    titles: int
    rank: int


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
        .annotate(place=Window(Rank(), order_by=["-total", "-titles"]))
        .order_by("-total", "-titles", "entry__player")
    )
    return list(map(SeasonRow._make, totals))


def played_events(club_id: str | None) -> QuerySet[Event]:
    """Returns the events that have closed and that somebody played, the latest first."""
    was_played = Exists(Place.objects.filter(event=OuterRef("pk")))
    return Event.objects.filter(was_played, club=club_id).order_by("-ends_at", "pk")


def past_events(club_id: str | None, page_number: str | None) -> "Page[Event]":
    """Returns a page of `played_events`, each with `champions`: the places of the winners."""
    firsts = _named(Place.objects.filter(_SCORED, rank=1))[:MOST_ON_A_PODIUM]
    champions = Prefetch("places", firsts, to_attr="champions")
    events: QuerySet[Event] = played_events(club_id).prefetch_related(champions)
    return Paginator(events, EVENTS_A_PAGE).get_page(page_number)


def podium_of(event: Event) -> list[tuple[int, str, str]]:
    """Returns the rank, name and points of each player on an event's podium."""
    places = _named(event.places.filter(_SCORED, rank__lte=PODIUM))[:MOST_ON_A_PODIUM]
    return [(place.rank, str(place.entry), written(place.half_points)) for place in places]


def trophies_of(player_id: int, viewer_id: int | None) -> QuerySet[Place]:
    """Returns a player's places on podiums. A club's are only for its members to see."""
    places = Place.objects.filter(_SCORED, entry__player=player_id, rank__lte=PODIUM)
    shown = places.filter(is_known_to(viewer_id, "event__")).select_related("event__club")
    return shown.order_by("-event__ends_at", "pk")


def _named(places: QuerySet[Place]) -> QuerySet[Place]:
    return places.select_related("entry__player").order_by("rank", "pk")
