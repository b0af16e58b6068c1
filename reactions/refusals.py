"""The refusals of reactions, and their wording."""

from core.refusals import NotAllowed, SignInRequired
from core.words import gettext_noop


class SignInToReact(SignInRequired):
    wording = gettext_noop("Sign in to leave a reaction.")


class ReactingToOneself(NotAllowed):
    wording = gettext_noop("You cannot react to your own game.")


class ReactingToBot(NotAllowed):
    wording = gettext_noop("A program played this game, so there is nobody to tell.")


class ReactingToStranger(NotAllowed):
    wording = gettext_noop(
        "You can react to a rival's game in your duel or race, and to the games that a club mate "
        "or a follower of yours shows. This is none of those."
    )


class ReactingTooSoon(NotAllowed):
    wording = gettext_noop("This game is not over yet.")


class NotTakingReactions(NotAllowed):
    wording = gettext_noop("This player is not taking reactions.")


class ReactingToBlocked(NotAllowed):
    wording = gettext_noop("You have blocked this player.")
