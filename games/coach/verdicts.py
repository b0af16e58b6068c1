"""Whether a game in progress can still be won, for the light on the table."""

from accounts.visitors import Visitor
from games.access import solver_use
from games.coach.asking import answer, asker_of
from games.limits import VERDICTS
from games.play.loaded import Play
from games.refusals import NotAssisted, VerdictNotYours
from games.solver import pool
from games.solver.answers import Advice


def verdict_on(play: Play, visitor: Visitor) -> Advice:
    """Returns whether the game can still be won. Refuses all but its player, after a hint."""
    history = play.history
    if not play.game.is_played_by(visitor):
        raise VerdictNotYours
    # Only a hint in the log marks a game as assisted, so one must come before any verdict.
    if not history.assisted:
        raise NotAssisted
    solver_use.require_help_allowed(visitor, play.game)
    VERDICTS.spend(visitor)
    asker, start, end = asker_of(visitor), history.start, history.position
    return answer(lambda: pool.request_verdict(start, history.steps, asker=asker, end=end))
