"""The refusals of clubs and events, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound, SignInRequired
from core.words import gettext_noop

# Clubs


class NoSuchClub(NotFound):
    wording = gettext_noop(
        "There is no such club, or you are not in it. A club is only for its members."
    )
    way_on = gettext_noop("Sign in")


class SignInForClubs(SignInRequired):
    wording = gettext_noop("Sign in to make or join a club.")


class NoName(BadRequest):
    wording = gettext_noop("A name is needed.")


class NameTooLong(BadRequest):
    wording = gettext_noop("A name has {most} characters at most.")


class UnprintableName(BadRequest):
    wording = gettext_noop("A name cannot hold control characters.")


class NameRemovedAlready(NotAllowed):
    wording = gettext_noop("That club's name has been removed already.")


class TooManyClubsMade(NotAllowed):
    wording = gettext_noop("You have made {most} clubs that are still open, which is the limit.")


class TooManyClubs(NotAllowed):
    wording = gettext_noop("You are in {most} clubs, which is the limit. Leave one first.")


class NoSuchInvitation(NotFound):
    wording = gettext_noop("There is no such invitation. Check that you have the whole link.")


class InvitationRenewed(NotFound):
    wording = gettext_noop(
        "That invitation has been renewed, so this link no longer works. The club has a new one."
    )


class ClubClosed(NotAllowed):
    wording = gettext_noop("That club has closed.")


class ClubFull(NotAllowed):
    wording = gettext_noop("That club is full: it has {most} members.")


class RemovedFromClub(NotAllowed):
    wording = gettext_noop(
        "An organiser removed you from that club, and only an organiser can let you back."
    )


class OrganisersOnly(NotAllowed):
    wording = gettext_noop("Only an organiser of the club can do that.")


class NoSuchMember(NotAllowed):
    wording = gettext_noop("That player is not in the club.")


class NotInvitable(NotAllowed):
    wording = gettext_noop(
        "You can invite by name only someone who follows you, and is not in the club."
    )


class LastOrganiser(NotAllowed):
    wording = gettext_noop("You are the only organiser. Name another first, or close the club.")


class UnknownAction(BadRequest):
    wording = gettext_noop("That is not something to do here.")


# Planning an event


class OutOfRange(BadRequest):
    # Translators: {field} is the name of a field in the API, and stays English.
    wording = gettext_noop("{field} must be from {least} to {most}.")


class WindowBackToFront(BadRequest):
    wording = gettext_noop("The event must end after it starts.")


class WindowInThePast(BadRequest):
    wording = gettext_noop("That window is in the past. The event must end later than now.")


class WindowTooShort(BadRequest):
    wording = gettext_noop("An event lasts at least a minute.")


class WindowTooLong(BadRequest):
    wording = gettext_noop("An event lasts {most} days at most.")


class RepeatTooLong(BadRequest):
    wording = gettext_noop("An event that repeats every week lasts 7 days at most.")


class StartsTooLate(BadRequest):
    wording = gettext_noop("An event must start within a year.")


class StaffOnly(NotAllowed):
    wording = gettext_noop(
        "Only staff who may add events can make a public one. Give a club that you organise."
    )


class SignInToOrganise(SignInRequired):
    wording = gettext_noop("Sign in to make an event.")


class TooManyEventsMade(NotAllowed):
    wording = gettext_noop("You have made {most} events that are not over, which is the limit.")


class TooManyEventsInClub(NotAllowed):
    wording = gettext_noop("The club has {most} events that are not over, which is the limit.")


# Events


class NoSuchEvent(NotFound):
    wording = gettext_noop(
        "There is no such event. It may have been cancelled, or be only for a club's members."
    )
    way_on = gettext_noop("Sign in")


class SignInForEvent(SignInRequired):
    wording = gettext_noop("Sign in to play in an event: everyone gets one attempt at each round.")


class NoSuchRound(BadRequest):
    wording = gettext_noop("Give a round from 1 to {deals}.")


class EventRefusal(NotAllowed):
    way_on = gettext_noop("Back to the event")


class EventNotOpen(EventRefusal):
    wording = gettext_noop("That event has not opened yet.")


class EventOver(EventRefusal):
    wording = gettext_noop("That event is over.")


class EventStarted(EventRefusal):
    wording = gettext_noop("That event has started, so it can no longer be changed or cancelled.")


class EventChanged(EventRefusal):
    wording = gettext_noop(
        "This event was changed while this form was open, so nothing has been saved. "
        "Open the event again, and edit it as it is now."
    )


class OverlapsPrevious(EventRefusal):
    wording = gettext_noop(
        "An event of a weekly repeat cannot open before the previous one closes."
    )


class NotRepeating(EventRefusal):
    wording = gettext_noop("That event does not repeat.")


class AlreadyRepeating(NotAllowed):
    wording = gettext_noop("It is running already.")


class NoSuchAttempt(EventRefusal):
    wording = gettext_noop("There is no such attempt that is over.")


class NoReason(BadRequest):
    wording = gettext_noop("Give a reason, of up to 200 characters. The player will see it.")
    way_on = gettext_noop("Back to the event")


class VoidedAlready(EventRefusal):
    wording = gettext_noop("That attempt is voided already.")


class NothingToRestore(EventRefusal):
    wording = gettext_noop("That attempt is not voided, so there is nothing to restore.")


class VoidedByStaff(EventRefusal):
    wording = gettext_noop("Staff voided that attempt, and only they can restore it.")
