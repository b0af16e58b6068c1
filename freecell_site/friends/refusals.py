"""The refusals of an invitation to play, and their wording."""

from core.refusals import BadRequest, NotAllowed
from core.words import gettext_noop


class NoSuchWay(BadRequest):
    wording = gettext_noop("An invitation is to a table or to a race.")


class InvitingOneself(NotAllowed):
    wording = gettext_noop("You cannot invite yourself.")


class InvitingDemo(NotAllowed):
    wording = gettext_noop("The solver played this player's games, and it answers no invitation.")


class NotToBeInvited(NotAllowed):
    wording = gettext_noop("You cannot invite this player.")


class InvitedEnough(NotAllowed):
    wording = gettext_noop(
        "You have invited {name} {most} times in a day, which is the limit. Send a link instead."
    )
    way_on = gettext_noop("Play a friend")


class TooManyInvitations(InvitedEnough):
    wording = gettext_noop(
        "You have sent {most} invitations in a day, which is the limit. Send a link instead."
    )
