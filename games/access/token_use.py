"""What a program with an API token may start and play."""

from accounts.visitors import Visitor
from games.models import Game
from games.refusals import ContestWithToken, ExerciseWithToken


def require_no_token(visitor: Visitor) -> None:
    """Refuses a visitor who is about to enter a contest with a token."""
    if visitor.by_token:
        raise ContestWithToken


def require_playable(visitor: Visitor, game: Game) -> None:
    """Refuses a token its owner's game, if that is a contest or an exercise begun without one.

    A token unranks what it plays, which would be a way to dodge a miss in a rated puzzle.
    """
    if game.terms.contest:
        require_no_token(visitor)
    if visitor.by_token and game.terms.exercise and not game.is_by_token:
        raise ExerciseWithToken
