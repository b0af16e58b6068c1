"""The refusals of leaderboards, and their wording."""

from core.refusals import NotFound, SignInRequired


class SignInToNarrow(SignInRequired):
    wording = "Sign in to see only the players you follow."


class NoSuchChoice(NotFound):
    wording = "The {name} must be one of {choices}."


class NoSuchPage(NotFound):
    wording = "Pages are numbered from 1."
