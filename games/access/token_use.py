"""What a token may start and play. `games.play.bot_mark` keeps that off the leaderboards."""

from accounts.visitors import Visitor
from games.models import Game
from games.refusals import ContestWithToken, ExerciseWithToken


def require_no_token(visitor: Visitor) -> None:
    """On the way into a contest."""
    if visitor.by_token:
        raise ContestWithToken


def require_playable(visitor: Visitor, game: Game) -> None:
    """Of the visitor's own game. Making a rated puzzle unrated would be a way to dodge a miss."""
    if game.terms.contest:
        require_no_token(visitor)
    if visitor.by_token and game.terms.exercise and not game.is_by_token:
        raise ExerciseWithToken
