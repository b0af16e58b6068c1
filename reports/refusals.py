"""The refusals of reports, and their wording."""

from core.refusals import BadRequest, NotAllowed, SignInRequired
from core.words import gettext_noop

# To a player


class SignInToReport(SignInRequired):
    wording = gettext_noop("Sign in to make a report, so that you can be told what came of it.")


class NothingReported(BadRequest):
    wording = gettext_noop("Say which player, game or club the report is about.")


class GameAndClub(BadRequest):
    wording = gettext_noop("A report is about a game or a club, and not both.")


class NoteTooLong(BadRequest):
    wording = gettext_noop("A note has {most} characters at most.")


class UnprintableNote(BadRequest):
    wording = gettext_noop("A note cannot hold control characters.")


class ReportingOneself(NotAllowed):
    wording = gettext_noop("You cannot report yourself.")


class NoAccountToReport(NotAllowed):
    wording = gettext_noop(
        "Only a player with an account can be reported, and not a guest or the site's bots."
    )


class NotTheirGame(BadRequest):
    wording = gettext_noop("That game is not that player's.")


class ClubCannotCheat(BadRequest):
    wording = gettext_noop("Say which member is cheating, or report their game.")


class ReportDecided(NotAllowed):
    wording = gettext_noop(
        "Staff have looked into this report of yours. You can make it again after {days} days."
    )


class TooManyReports(NotAllowed):
    wording = gettext_noop(
        "You have {most} reports that staff have yet to decide, which is the limit."
    )


# To staff


class NotAboutAGame(NotAllowed):
    wording = gettext_noop("This is not about a game.")


class NotAboutAPlayer(NotAllowed):
    wording = gettext_noop("This is not about a player.")


class NotAboutAClub(NotAllowed):
    wording = gettext_noop("This is not about a club.")


class DecidedMeanwhile(NotAllowed):
    wording = gettext_noop(
        "Something has been decided about this since you opened the list. Look again."
    )


class AlreadyDecided(NotAllowed):
    wording = gettext_noop("This has been decided already.")


class NotYoursToDismiss(NotAllowed):
    wording = gettext_noop("Only staff who could act on this can decide to take no action.")
