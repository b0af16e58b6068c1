"""The refusals of win streaks, and their wording."""

from core.refusals import NotFound, SignInRequired
from core.words import gettext_noop
from games.refusals import Spoiler


class SignInForStreak(SignInRequired):
    wording = gettext_noop("Sign in to play for a win streak: it is kept with your account.")


class StreakGameInPlay(Spoiler):
    wording = gettext_noop(
        "This game of a win streak is still being played. You can see it once it is over."
    )


class NotAStreakGame(NotFound):
    wording = gettext_noop("That game is not part of a win streak.")
