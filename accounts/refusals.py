"""The refusals of accounts, and their wording."""

from core.refusals import NotAllowed, NotFound, SignInRequired


class SignInForPreferences(SignInRequired):
    wording = "Sign in to keep preferences on an account."


class NoSuchPlayer(NotFound):
    wording = "There is no player of that name."


class TooManyFollows(NotAllowed):
    wording = "You can follow {most} players at most."
