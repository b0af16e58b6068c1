"""What a program with an API token may play."""

from accounts.visitors import Visitor
from games.models import Game
from games.modes import mode_of
from games.refusals import ContestWithToken, ExerciseWithToken, SeatWithToken


def require_no_token(visitor: Visitor) -> None:
    """Refuses a visitor who is about to enter a contest with a token."""
    if visitor.by_token:
        raise ContestWithToken


def require_playable(visitor: Visitor, game: Game) -> None:
    """Refuses a token a contest, a seat among people, or an exercise that was begun without one.

    A token unranks what it plays, which would be a way to dodge a miss in a rated puzzle.
    """
    if game.contest:
        require_no_token(visitor)
    if visitor.by_token and mode_of(game).seatings:
        raise SeatWithToken
    if visitor.by_token and game.exercise and not game.is_by_token:
        raise ExerciseWithToken
