"""What a program with an API token may play, and the mark that unranks those games for good."""

from typing import Any

from django.db import transaction

from accounts.visitors import Visitor
from games.models import Game, Result, Unranked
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


BOT_MARK: dict[str, Any] = {"ranked": False, "unranked_reason": Unranked.BOT.value}


def mark_game(game: Game) -> None:
    """Unranks a game before a token's first command is stored, unless it has just ended."""
    row = Game.objects.filter(pk=game.pk)
    with transaction.atomic():
        row.select_for_update(no_key=True).values("pk").get()  # an ending takes this lock too
        if Result.objects.filter(game=game).exists():
            return
        row.update(**BOT_MARK)
    vars(game).update(BOT_MARK)


def refresh_mark(game: Game) -> None:
    """Updates a game in memory, if a token has played it since it was read."""
    if not game.player_id or game.contest or game.is_by_token:
        return
    if Game.objects.filter(pk=game.pk, **BOT_MARK).exists():
        vars(game).update(BOT_MARK)
