"""The refusals of accounts, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound, SignInRequired


class SignInForPreferences(SignInRequired):
    wording = "Sign in to keep preferences on an account."


class AccountDeleted(SignInRequired):
    wording = "Your account has been deleted."


class NoSuchPlayer(NotFound):
    wording = "There is no player of that name."


class TooManyFollows(NotAllowed):
    wording = "You can follow {most} players at most."


class TooManyBlocks(NotAllowed):
    wording = "You can block {most} players at most."


class BlockingOneself(NotAllowed):
    wording = "You cannot block yourself."


class SignInToBlock(SignInRequired):
    wording = "Sign in to block a player."


class SignInForInbox(SignInRequired):
    wording = "Sign in to have an inbox."


class SearchTooLong(BadRequest):
    wording = "A name has {most} characters at most."


class OwnAccount(NotAllowed):
    wording = "You cannot ban yourself."


class LastSuperuser(NotAllowed):
    wording = "The site would be left with no superuser. Make another first."


class AlreadyBanned(NotAllowed):
    wording = "This player is banned already."


class NotBanned(NotAllowed):
    wording = "This player is not banned."


class AlreadyConfirmed(NotAllowed):
    wording = "An account has confirmed it already."
