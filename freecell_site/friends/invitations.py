"""Inviting a player to a new table or room. Its notice is all that is kept of an invitation."""

import datetime as dt
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import inbox
from accounts.models import Notice, Topic, User
from accounts.notifications.notices import pass_on
from accounts.relations import kept_apart_from
from accounts.visitors import Visitor
from core.database import one_at_a_time
from freecell_site.friends import refusals
from modes.races import rooms
from modes.races.models import Race
from modes.tables import dealing
from modes.tables.models import Seat, Table

STANDS_FOR = dt.timedelta(hours=1)
MOST_TO_ONE, MOST_IN_ALL = 5, 30  # from one player, in a day


class Way(NamedTuple):
    """A kind of place that a player can be invited to."""

    kind: str  # of its notice
    make: Callable[[Visitor], Table | Race]
    is_open: Callable[[Notice], bool]  # whether the sender is still there, with a deal to play


class Invited(NamedTuple):
    path: str
    is_new: bool = True


def _table_is_open(invitation: Notice) -> bool:
    seats = Seat.objects.filter(table=invitation.subject, table__game__result=None)
    is_removed = seats.filter(player=invitation.recipient_id, status=Seat.Status.REMOVED)
    return seats.taken().filter(player=invitation.sender_id).exists() and not is_removed.exists()


def _room_is_open(invitation: Notice) -> bool:
    waiting = Race.objects.filter(pk=invitation.subject, starts_at=None)
    theirs = waiting.filter(seats__player=invitation.sender_id)
    return theirs.exclude(removals__player=invitation.recipient_id).exists()


TABLE = Way("table_invitation", dealing.create, _table_is_open)
RACE = Way("race_invitation", rooms.create, _room_is_open)
WAYS = {"table": TABLE, "race": RACE}
_KINDS = [way.kind for way in WAYS.values()]


def invite(visitor: Visitor, friend: User, way: Way) -> Invited:
    """Makes a place and tells the friend of it.

    If either has just invited the other in this way, it returns that place, and tells nobody.
    """
    assert visitor.user_id is not None
    player_id = visitor.user_id
    _require_invitable(player_id, friend)
    if earlier := _standing(player_id, friend.pk, way):
        return Invited(earlier.path, is_new=False)
    _require_within_limits(player_id, friend)
    place = way.make(visitor)  # a room can wait for its deal, so this has no lock
    with one_at_a_time(f"invitations between {sorted([player_id, friend.pk])}"):
        if earlier := _standing(player_id, friend.pk, way):  # two presses at once
            (place.game if isinstance(place, Table) else place).delete()
            return Invited(earlier.path, is_new=False)
        path = place.get_absolute_url()
        inbox.tell(friend.pk, way.kind, about=place.pk, sender_id=player_id, path=path)
    return Invited(path)


def _require_invitable(player_id: int, friend: User) -> None:
    if friend.pk == player_id:
        raise refusals.InvitingOneself
    if friend.is_demo:
        raise refusals.InvitingDemo
    if friend.pk in kept_apart_from(player_id):
        raise refusals.NotToBeInvited


def _standing(one: int, other: int, way: Way) -> Notice | None:
    """Returns the latest invitation between two players, if it is recent and still open."""
    between = Q(sender=one, recipient=other) | Q(sender=other, recipient=one)
    recent = Notice.objects.filter(
        between, kind=way.kind, created_at__gt=timezone.now() - STANDS_FOR
    )
    latest = recent.order_by("created_at", "pk").last()
    return latest if latest and way.is_open(latest) else None


def _require_within_limits(player_id: int, friend: User) -> None:
    since = timezone.now() - dt.timedelta(days=1)
    sent = Notice.objects.filter(sender=player_id, kind__in=_KINDS, created_at__gt=since)
    recipients, door = list(sent.values_list("recipient", flat=True)), reverse("friends:door")
    if recipients.count(friend.pk) >= MOST_TO_ONE:
        raise refusals.InvitedEnough(name=friend.username, most=MOST_TO_ONE).leading_to(door)
    if len(recipients) >= MOST_IN_ALL:
        raise refusals.TooManyInvitations(most=MOST_IN_ALL).leading_to(door)


inbox.declare(
    {
        TABLE.kind: gettext_lazy("{sender} invites you to play together."),
        RACE.kind: gettext_lazy("{sender} invites you to race now."),
    }
)
pass_on(Topic.CHALLENGES, *_KINDS)
