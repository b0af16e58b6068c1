"""The refusals of reactions, and their wording."""

from core.refusals import NotAllowed, SignInRequired


class SignInToReact(SignInRequired):
    wording = "Sign in to leave a reaction."


class ReactingToOneself(NotAllowed):
    wording = "You cannot react to your own game."


class ReactingToBot(NotAllowed):
    wording = "A program played this game, so there is nobody to tell."


class ReactingToStranger(NotAllowed):
    wording = (
        "You can react to a rival's game in your duel or race, and to the games that a club mate "
        "or a follower of yours shows. This is none of those."
    )


class ReactingTooSoon(NotAllowed):
    wording = "This game is not over yet."


class NotTakingReactions(NotAllowed):
    wording = "This player is not taking reactions."


class ReactingToBlocked(NotAllowed):
    wording = "You have blocked this player."
