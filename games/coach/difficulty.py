"""Finding how hard a game's deal is, the first time that its player wants to know."""

from accounts.visitors import Visitor
from games.coach.asking import answer, asker_of
from games.limits import VERDICTS
from games.models import Game, Layout
from games.solver import pool


def difficulty_of(game: Game, visitor: Visitor) -> str | None:
    """Returns the deal's difficulty, which is found and stored when its player first asks."""
    layout = game.layout
    # For an imported board it would tell whether that can be won, which is solver help.
    may_be_found = layout.number or not game.imported
    if not layout.difficulty and may_be_found and game.is_played_by(visitor):
        VERDICTS.spend(visitor)
        asker = asker_of(visitor)
        if found := answer(lambda: pool.request_difficulty(layout.position, asker=asker)):
            Layout.objects.filter(pk=layout.pk).update(difficulty=found.value)
            return found.value
    return layout.difficulty or None
