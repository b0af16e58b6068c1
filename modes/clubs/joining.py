"""Making a club, and getting into one by its link."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.signing_in import invitations
from accounts.visitors import Visitor
from core.ids import is_id
from core.limits import Allowance
from core.refusals import Refusal
from core.words import gettext_noop
from games.previews.preview import Figure, Picture, Preview, drawable
from modes.clubs import notices, refusals
from modes.clubs.access import members_of
from modes.clubs.models import Club, Invitation, Membership, checked_name, club_lock, player_lock

MOST_MEMBERS = 500
MOST_MADE, MOST_JOINED = 5, 20
INVITATION_KIND = "club"

NEW_CLUBS = Allowance(gettext_noop("new clubs"), per_player=6, per_address=20)


def make_club(visitor: Visitor, name: str, *, once: bool = False) -> Club:
    """Makes a club. With `once`, a form that is sent twice gives their open club of that name."""
    if not (player_id := visitor.user_id):
        raise refusals.SignInForClubs
    name = checked_name(name)
    NEW_CLUBS.spend(visitor)
    with player_lock(player_id):
        made = Club.objects.filter(founder=player_id, closed_at=None)
        same = made.filter(name=name, memberships__player=player_id).first() if once else None
        if same:
            return same
        if made.count() >= MOST_MADE:
            raise refusals.TooManyClubsMade(most=MOST_MADE)
        _require_room_for_another(player_id)
        club = Club.objects.create(name=name, founder_id=player_id)
        Membership.objects.create(club=club, player_id=player_id, is_organiser=True)
        Invitation.objects.create(club=club)
    return club


def find_invitation(key: str, club_id: str | None = None) -> Invitation:
    """Returns the invitation with this key, even if it no longer works."""
    if is_id(key):
        for found in Invitation.objects.filter(key=key).select_related("club"):
            if club_id in (None, found.club_id):
                return found
    raise refusals.NoSuchInvitation


def require_working(key: str, player_id: int | None = None) -> None:
    """Refuses unless the link lets someone join, or this player if one is given."""
    invitation = find_invitation(key)
    if not invitation.is_current:
        raise refusals.InvitationRenewed
    if invitation.club.closed_at:
        raise refusals.ClubClosed
    if player_id and invitation.club.removals.filter(player=player_id).exists():
        raise refusals.RemovedFromClub
    if members_of(invitation.club_id).count() >= MOST_MEMBERS:
        raise refusals.ClubFull(most=MOST_MEMBERS)


def join(player_id: int | None, key: str, club_id: str | None = None) -> Club:
    """Adds a player to the club that the key invites to. For a member it changes nothing."""
    if not player_id:
        raise refusals.SignInForClubs
    club = find_invitation(key, club_id).club
    with player_lock(player_id), club_lock(club.pk):
        if not club.memberships.filter(player=player_id).exists():
            require_working(key, player_id)
            _require_room_for_another(player_id)
            Membership.objects.create(club=club, player_id=player_id)
            notices.withdraw_invitation(club, player_id)
    return club


def path_that_joins(key: str) -> str:
    """Returns the link, marked so that signing up or in on the way to it joins the club."""
    return reverse("clubs:invitation", args=[key], query={"join": 1})


def join_on_signing_in(
    request: HttpRequest, response: HttpResponse, user: User, **kwargs: Any
) -> None:
    """Joins the club if this sign-in or sign-up began at the button on its link's page.

    To hold the link is not enough: someone else may have opened it in this browser, long ago.
    """
    key = invitations.take(request, INVITATION_KIND)
    if not key or response["Location"] != path_that_joins(key):
        return
    try:
        welcome(request, join(user.pk, key))
    except Refusal as refusal:
        # Translators: {reason} is a whole sentence.
        text = _("You are signed in, but not in the club. {reason}")
        messages.error(request, text.format(reason=refusal))


def welcome(request: HttpRequest, club: Club) -> None:
    messages.success(request, _("Welcome to {club}.").format(club=club))


def _require_room_for_another(player_id: int) -> None:
    if Membership.objects.filter(player=player_id, club__closed_at=None).count() >= MOST_JOINED:
        raise refusals.TooManyClubs(most=MOST_JOINED)


def preview_of_invitation(key: str) -> Preview:
    """Returns what a chat shows for a club's link, for as long as the link works."""
    require_working(key)
    club = find_invitation(key).club
    size = members_of(club.pk).count()
    description = ngettext(
        "A FreeCell club of {count} member.", "A FreeCell club of {count} members.", size
    )
    # Translators: Under a number.
    members = ngettext("member", "members", size)
    return Preview(
        title=_("Join {club}").format(club=club),
        description=description.format(count=size),
        picture=Picture(
            # Translators: Over a club's name.
            eyebrow=_("You are invited to join"),
            heading=drawable(club.name, _("A FreeCell club")),
            figures=(Figure(str(size), members),),
        ),
    )
