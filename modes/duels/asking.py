"""The three ways to ask for a duel, for the API and for forms alike."""

from accounts.visitors import Visitor
from modes.duels.bots.choosing import named_level
from modes.duels.challenges import challenge
from modes.duels.refusals import BotAndRival
from modes.duels.seeking import Begun, race_now


def begin(visitor: Visitor, rival: str | None, bot: str | None) -> Begun:
    if rival is None:
        return race_now(visitor, None if bot is None else named_level(bot))
    if bot is not None:
        raise BotAndRival
    return challenge(visitor, rival)
