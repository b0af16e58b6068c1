"""The refusals of duels, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound, SignInRequired
from core.words import gettext_noop
from games.refusals import Spoiler


class NoSuchDuel(NotFound):
    wording = gettext_noop(
        "There is no such duel. One that is still open is only for its players, signed in."
    )


class DuelStillOpen(Spoiler):
    wording = gettext_noop(
        "This game is in a duel that is still open. Its rival sees it once their own attempt is "
        "over, and everyone else when the duel closes. If it is yours, sign in."
    )


class NoSuchBot(BadRequest):
    wording = gettext_noop("The bot must be one of {levels}.")


class BotAndRival(BadRequest):
    wording = gettext_noop("Give a bot or a rival, not both.")


class UnknownDuelAction(BadRequest):
    wording = gettext_noop("That is not something to do in a duel.")


class DuelRefusal(NotAllowed):
    way_on = gettext_noop("Go to the duel")


class AlreadyPaired(DuelRefusal):
    wording = gettext_noop("A rival has been found, so it is too late to cancel.")


class SignInToChallenge(SignInRequired):
    wording = gettext_noop("Sign in to challenge a player.")


class ChallengingOneself(NotAllowed):
    wording = gettext_noop("You cannot challenge yourself.")


class ChallengingDemo(NotAllowed):
    wording = gettext_noop(
        "The solver played this player's games, and it answers no challenge. Try a bot."
    )


class NotToBeChallenged(NotAllowed):
    wording = gettext_noop("You cannot challenge this player.")


class AlreadyChallenged(DuelRefusal):
    wording = gettext_noop("{rival} has yet to answer your last challenge.")


class TooManyChallenges(NotAllowed):
    wording = gettext_noop(
        "You have {most} challenges that are waiting for an answer, which is the limit."
    )


class NotYoursToAnswer(DuelRefusal):
    wording = gettext_noop("Only a player who has been challenged can accept or decline.")


class AlreadyAccepted(DuelRefusal):
    wording = gettext_noop("You have accepted this challenge, so it is too late to decline.")


class ChallengeClosed(DuelRefusal):
    wording = gettext_noop("This challenge is no longer open.")
