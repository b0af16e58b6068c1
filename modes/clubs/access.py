"""Who may know of a club or an event. To everyone but its members, a club does not exist."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.visitors import Visitor
from core.ids import is_id
from games.models import Game
from modes.clubs.models import Event, Membership
from modes.clubs.refusals import NoSuchClub, NoSuchEvent, OrganisersOnly


class Known(NamedTuple):
    event: Event
    is_organiser: bool


def membership(player_id: int | None, club_id: str) -> Membership:
    """Returns the player's membership, with its club, or raises `NoSuchClub`."""
    if player_id and is_id(club_id):
        theirs = Membership.objects.filter(player=player_id, club=club_id)
        for found in theirs.select_related("club"):
            return found
    raise NoSuchClub


def organiser(player_id: int | None, club_id: str) -> Membership:
    """Returns the same as `membership`, but refuses a member who is no organiser."""
    found = membership(player_id, club_id)
    if not found.is_organiser:
        raise OrganisersOnly
    return found


def known_event(player_id: int | None, event_id: str) -> Known:
    """Returns an event that is public or of the player's club, or raises `NoSuchEvent`."""
    if is_id(event_id):
        for event in Event.objects.filter(pk=event_id).select_related("club", "repeat"):
            if not event.club_id:
                return Known(event, is_organiser=False)
            for found in Membership.objects.filter(player=player_id or 0, club=event.club_id):
                return Known(event, found.is_organiser)
    raise NoSuchEvent


def organised_event(player_id: int | None, event_id: str) -> Event:
    """Returns an event that the player organises. A public one is run from the admin."""
    event, is_organiser = known_event(player_id, event_id)
    if not is_organiser:
        raise OrganisersOnly
    return event


def is_known_to(player_id: int | None, event: str = "") -> Q:
    """Matches the events that a player may know of. `event` is a path to one, as in "event__"."""
    theirs = Membership.objects.filter(player=player_id or 0).values("club")
    return Q(**{f"{event}club": None}) | Q(**{f"{event}club__in": theirs})


def is_in_club_of(game: Game, visitor: Visitor) -> bool:
    """Returns whether the game is of an event in one of the visitor's clubs."""
    theirs = Membership.objects.filter(player=visitor.user_id or 0)
    return theirs.filter(club__events__rounds__contest__embargo=game.embargo_id).exists()


def members_of(club_id: str) -> QuerySet[Membership]:
    """Returns a club's memberships, without those of players who are banned from the site."""
    return Membership.objects.filter(club=club_id, player__is_active=True)


def member_ids(viewer_id: int | None, club_id: str) -> list[int]:
    """Returns the ids of a club's members, or raises `NoSuchClub` if the viewer is not one."""
    membership(viewer_id, club_id)
    return list(members_of(club_id).values_list("player", flat=True))


def clubs_of(player_id: int) -> list[tuple[str, str]]:
    """Returns the id and name of each open club that the player is in."""
    theirs = Membership.objects.filter(player=player_id, club__closed_at=None)
    return list(theirs.order_by("pk").values_list("club", "club__name"))
