"""The refusals of reports, and their wording."""

from core.refusals import BadRequest, NotAllowed, SignInRequired

# To a player


class SignInToReport(SignInRequired):
    wording = "Sign in to make a report, so that you can be told what came of it."


class NothingReported(BadRequest):
    wording = "Say which player, game or club the report is about."


class GameAndClub(BadRequest):
    wording = "A report is about a game or a club, and not both."


class NoteTooLong(BadRequest):
    wording = "A note has {most} characters at most."


class UnprintableNote(BadRequest):
    wording = "A note cannot hold control characters."


class ReportingOneself(NotAllowed):
    wording = "You cannot report yourself."


class NoAccountToReport(NotAllowed):
    wording = "Only a player with an account can be reported, and not a guest or the site's bots."


class NotTheirGame(BadRequest):
    wording = "That game is not that player's."


class ClubCannotCheat(BadRequest):
    wording = "Say which member is cheating, or report their game."


class ReportDecided(NotAllowed):
    wording = (
        "Staff have looked into this report of yours. You can make it again after {days} days."
    )


class TooManyReports(NotAllowed):
    wording = "You have {most} reports that staff have yet to decide, which is the limit."


# To staff


class NotAboutAGame(NotAllowed):
    wording = "This is not about a game."


class NotAboutAPlayer(NotAllowed):
    wording = "This is not about a player."


class NotAboutAClub(NotAllowed):
    wording = "This is not about a club."


class DecidedMeanwhile(NotAllowed):
    wording = "Something has been decided about this since you opened the list. Look again."


class AlreadyDecided(NotAllowed):
    wording = "This has been decided already."


class NotYoursToDismiss(NotAllowed):
    wording = "Only staff who could act on this can decide to take no action."
