"""The refusals of leaderboards, and their wording."""

from core.refusals import NotFound, SignInRequired
from core.words import gettext_noop


class SignInToNarrow(SignInRequired):
    wording = gettext_noop("Sign in to see only the players you follow.")


class NoSuchChoice(NotFound):
    wording = gettext_noop("The {name} must be one of {choices}.")


class NoSuchPage(NotFound):
    wording = gettext_noop("Pages are numbered from 1.")
