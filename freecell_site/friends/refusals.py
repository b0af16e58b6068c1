"""The refusals of an invitation to play, and their wording."""

from core.refusals import BadRequest, NotAllowed


class NoSuchWay(BadRequest):
    wording = "An invitation is to a table or to a race."


class InvitingOneself(NotAllowed):
    wording = "You cannot invite yourself."


class InvitingDemo(NotAllowed):
    wording = "The solver played this player's games, and it answers no invitation."


class NotToBeInvited(NotAllowed):
    wording = "You cannot invite this player."


class InvitedEnough(NotAllowed):
    wording = (
        "You have invited {name} {most} times in a day, which is the limit. Send a link instead."
    )
    way_on = "Play a friend"


class TooManyInvitations(InvitedEnough):
    wording = "You have sent {most} invitations in a day, which is the limit. Send a link instead."
