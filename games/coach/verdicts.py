"""What the table asks of the solver: whether a game can still be won, and how hard its deal is."""

from accounts.visitors import Visitor
from games.access import solver_use
from games.access.sight import plays_in
from games.coach.asking import answer, asker_of
from games.limits import VERDICTS
from games.models import Game, Layout
from games.play.loaded import Play
from games.play.ranking import is_assisted
from games.refusals import NotAssisted, VerdictNotYours
from games.solver import pool
from games.solver.answers import Advice


def verdict_on(play: Play, visitor: Visitor) -> Advice:
    """Returns whether the game can still be won. Refuses all but its player, after a hint."""
    history = play.history
    if not plays_in(visitor, play.game):
        raise VerdictNotYours
    # A verdict does not make a game assisted, so it has to be so already.
    if not is_assisted(play.game, history):
        raise NotAssisted
    solver_use.require_help_allowed(visitor, play.game)
    VERDICTS.spend(visitor)
    asker, start, end = asker_of(visitor), history.start, history.position
    return answer(lambda: pool.request_verdict(start, history.steps, asker=asker, end=end))


def difficulty_of(game: Game, visitor: Visitor) -> str | None:
    """Returns the deal's difficulty, which is found and stored when its player first asks."""
    layout = game.layout
    # For an imported board it would tell whether that can be won, which is solver help.
    may_be_found = layout.number or not game.imported
    if not layout.difficulty and may_be_found and plays_in(visitor, game):
        VERDICTS.spend(visitor)
        asker = asker_of(visitor)
        if found := answer(lambda: pool.request_difficulty(layout.position, asker=asker)):
            Layout.objects.filter(pk=layout.pk).update(difficulty=found.value)
            return found.value
    return layout.difficulty or None
