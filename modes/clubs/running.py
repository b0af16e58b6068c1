"""Changing a club and who is in it. An open club always has an organiser who can sign in."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from core.limits import Allowance
from core.words import gettext_noop
from modes.clubs import access, notices
from modes.clubs.events import organising
from modes.clubs.models import Club, Invitation, Membership, Removal, checked_name, club_lock
from modes.clubs.refusals import (
    ClubClosed,
    LastOrganiser,
    NameRemovedAlready,
    NoSuchMember,
    NotInvitable,
)

CHANGES = Allowance(gettext_noop("changes to a club"), per_player=60, per_address=120)

# Each is sent with `club`, in the transaction that changes it.
closed, name_taken = Signal(), Signal()


def rename(visitor: Visitor, club_id: str, name: str) -> None:
    with _as_organiser(visitor, club_id) as club:
        Club.objects.filter(pk=club_id).update(name=checked_name(name, was=club.name))


def take_name_from(club: Club) -> None:
    """Gives a club a neutral name, for staff. Its organisers are told, and can choose another."""
    stand_in = f"Club {zlib.crc32(club.pk.encode()) % 10_000:04}"  # its id is for its members
    with club_lock(club.pk):
        if not Club.objects.filter(pk=club.pk).exclude(name=stand_in).update(name=stand_in):
            raise NameRemovedAlready
        club.name = stand_in
        notices.withdraw_invitations(club)  # they hold the old name
        notices.tell_of_lost_name(club)
        name_taken.send(Club, club=club)


def renew_link(visitor: Visitor, club_id: str) -> None:
    with _as_organiser(visitor, club_id) as club:
        _renew(club)


def invitable(club: Club, organiser_id: int | None) -> QuerySet[User]:
    """Returns those whom an organiser can invite by name: their followers who are not in the club.

    A club's name is free text, so it must not be a way to write to strangers.
    """
    followers = User.objects.filter(follows__followed=organiser_id or 0, is_active=True)
    outside = followers.exclude(pk__in=club.memberships.values("player"))
    return outside.exclude(pk__in=club.removals.values("player"))


def invite(visitor: Visitor, club_id: str, player_id: int) -> User:
    """Sends a player the club's link, as a notice."""
    with _as_organiser(visitor, club_id) as club:
        player = invitable(club, visitor.user_id).filter(pk=player_id).first()
        if not player:
            raise NotInvitable
        notices.tell_of_invitation(club, player_id, visitor.user_id)
        return player


def remove(visitor: Visitor, club_id: str, player_id: int) -> User:
    """Removes a member and keeps them out. Their attempts stay in the standings."""
    if player_id == visitor.user_id:
        return leave(visitor, club_id)
    with _as_organiser(visitor, club_id) as club:
        member = _member(club, player_id)
        _drop(member)
        Removal.objects.create(club=club, player_id=player_id)
        notices.tell_of_removal(club, player_id)
        return member.player


def let_back(visitor: Visitor, club_id: str, player_id: int) -> None:
    """Lets a removed player join again. They still need the link."""
    with _as_organiser(visitor, club_id) as club:
        club.removals.filter(player=player_id).delete()
        notices.withdraw_removal(club, player_id)


def set_organiser(visitor: Visitor, club_id: str, player_id: int, *, is_organiser: bool) -> None:
    with _as_organiser(visitor, club_id) as club:
        member = _member(club, player_id)
        if is_organiser:
            _promote(member)
        elif is_only_organiser(member):
            raise LastOrganiser
        else:
            club.memberships.filter(pk=member.pk).update(is_organiser=False)
            notices.withdraw_organiser(club, player_id)


def leave(visitor: Visitor, club_id: str) -> User:
    """Takes the visitor out of a club. The last member to leave closes it."""
    access.membership(visitor.user_id, club_id)
    with club_lock(club_id):
        member = access.membership(visitor.user_id, club_id)
        has_others = access.members_of(club_id).exclude(pk=member.pk).exists()
        if has_others and not member.club.closed_at and is_only_organiser(member):
            raise LastOrganiser
        _drop(member)
        if not has_others:
            close_club(member.club)
        return member.player


def close(visitor: Visitor, club_id: str) -> None:
    with _as_organiser(visitor, club_id) as club:
        close_club(club)
        notices.tell_of_closing(club, but=visitor.user_id)


def close_club(club: Club) -> None:
    """Closes a club to new members and events. An event that is open runs to its end."""
    with club_lock(club.pk):
        Club.objects.filter(pk=club.pk, closed_at=None).update(closed_at=timezone.now())
        organising.call_off_all(club)
        notices.withdraw_organisers(club)
        notices.withdraw_invitations(club)
        closed.send(Club, club=club)


def hand_over_on_deletion(instance: User, **kwargs: Any) -> None:
    """Finds an organiser for each club of a deleted player, and closes one that is left empty."""
    for club in _clubs_of(instance):
        with club_lock(club.pk):
            club.memberships.filter(player=instance).delete()
            if not _keep_an_organiser(club):
                close_club(club)


def hand_over_on_ban(instance: User, raw: bool, **kwargs: Any) -> None:
    """Finds an organiser for each club of a banned player. A club of one waits for them."""
    if instance.is_active or raw:  # raw, while a backup is half loaded
        return
    for club in _clubs_of(instance):
        with club_lock(club.pk):
            if not _keep_an_organiser(club):
                _renew(club)  # so that nobody joins meanwhile


@contextmanager
def _as_organiser(visitor: Visitor, club_id: str) -> Iterator[Club]:
    """Locks an open club for a change, and refuses a visitor who is not its organiser."""
    access.organiser(visitor.user_id, club_id)
    CHANGES.spend(visitor)
    with club_lock(club_id):
        club = access.organiser(visitor.user_id, club_id).club  # two could demote each other
        if club.closed_at:
            raise ClubClosed
        yield club


def _renew(club: Club) -> None:
    """Replaces the club's link."""
    club.invitations.filter(is_current=True).update(is_current=False)
    notices.withdraw_invitations(club)
    Invitation.objects.create(club=club)


def _member(club: Club, player_id: int) -> Membership:
    for found in access.members_of(club.pk).filter(player=player_id).select_related("club"):
        return found
    raise NoSuchMember


def _clubs_of(player: User) -> list[Club]:
    return list(Club.objects.filter(memberships__player=player, closed_at=None).order_by("pk"))


def is_only_organiser(member: Membership) -> bool:
    others = access.members_of(member.club_id).filter(is_organiser=True).exclude(pk=member.pk)
    return member.is_organiser and not others.exists()


def _keep_an_organiser(club: Club) -> bool:
    """Promotes the earliest member if no organiser is left. Returns False if no member is."""
    first = access.members_of(club.pk).order_by("-is_organiser", "pk").first()
    if first:
        _promote(first)
    return bool(first)


def _promote(member: Membership) -> None:
    if Membership.objects.filter(pk=member.pk, is_organiser=False).update(is_organiser=True):
        notices.tell_new_organiser(member.club, member.player_id)


def _drop(member: Membership) -> None:
    member.delete()
    notices.withdraw_all(member.club, member.player_id)
