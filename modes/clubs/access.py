"""Who may know of a club or an event. To everyone but its members, a club does not exist."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.visitors import Visitor
from core import prepared
from core.ids import is_id
from games.models import Game
from modes.clubs.models import Event, Membership
from modes.clubs.refusals import NoSuchClub, NoSuchEvent, OrganisersOnly


class Known(NamedTuple):
    event: Event
    is_organiser: bool


def membership(player_id: int | None, club_id: str) -> Membership:
    if player_id and is_id(club_id):
        theirs = Membership.objects.filter(player=player_id, club=club_id)
        for found in theirs.select_related("club"):
            return found
    raise NoSuchClub


def organiser(player_id: int | None, club_id: str) -> Membership:
    if not (found := membership(player_id, club_id)).is_organiser:
        raise OrganisersOnly
    return found


def known_event(player_id: int | None, event_id: str) -> Known:
    if is_id(event_id):
        for event in Event.objects.filter(pk=event_id).select_related("club", "repeat"):
            if not event.club_id:
                return Known(event, is_organiser=False)
            for found in Membership.objects.filter(player=player_id or 0, club=event.club_id):
                return Known(event, found.is_organiser)
    raise NoSuchEvent


def organised_event(player_id: int | None, event_id: str) -> Event:
    """A public one is run from the admin."""
    event, is_organiser = known_event(player_id, event_id)
    if not is_organiser:
        raise OrganisersOnly
    return event


def is_known_to(player_id: int | None, event: str = "") -> Q:
    """For a query of events, or with the path to one, such as "event__"."""
    theirs = Membership.objects.filter(player=player_id or 0).values("club")
    return Q(**{f"{event}club": None}) | Q(**{f"{event}club__in": theirs})


def is_in_club_of(game: Game, visitor: Visitor) -> bool:
    theirs = Membership.objects.filter(player=visitor.user_id or 0)
    return theirs.filter(club__events__rounds__contest__embargo=game.embargo_id).exists()


def members_of(club_id: str) -> QuerySet[Membership]:
    """Without those who are banned from the site, until that is lifted."""
    return Membership.objects.filter(club=club_id, player__is_active=True)


def member_ids(viewer_id: int | None, club_id: str) -> list[int]:
    membership(viewer_id, club_id)
    return list(members_of(club_id).values_list("player", flat=True))


def clubs_of(player_id: int) -> list[tuple[str, str]]:
    """The id and name of each that is open. Every leaderboard's page asks."""

    def theirs(player: int) -> QuerySet[Membership, Any]:
        rows = Membership.objects.filter(player=player, club__closed_at=None)
        return rows.order_by("pk").values_list("club", "club__name")

    return prepared.fetch("clubs of a player", theirs, player_id)
