"""Leaving a reaction on a game, and taking it back."""

from contextlib import AbstractContextManager
from typing import Any

from accounts.models import User
from accounts.relations import blocked_by
from accounts.visitors import Visitor
from core.database import one_at_a_time
from games.access.sight import known_game, plays_in
from games.models import Game
from games.reactions import REACTIONS, Reaction
from reactions import notices, refusals, ties
from reactions.models import LeftReaction


def leave(visitor: Visitor, game_id: str, reaction: Reaction) -> None:
    """Leaves a reaction, in place of the visitor's earlier one.

    Someone whom the game's player blocks is not refused, since that would give the block away.
    Nobody else is shown their reaction, or told of it.
    """
    game = _game_for(visitor, game_id)
    if plays_in(visitor, game):
        raise refusals.ReactingToOneself
    if ties.is_by_a_program(game):
        raise refusals.ReactingToBot
    path = ties.require_tie(visitor, game)
    if not hasattr(game, "result"):
        raise refusals.ReactingTooSoon
    if not ties.takes_reactions(game.player):
        raise refusals.NotTakingReactions
    if game.player_id in blocked_by(visitor.user_id):
        raise refusals.ReactingToBlocked
    with _lock(game):
        left, is_new = LeftReaction.objects.get_or_create(game=game, **_sent_by(visitor))
        is_to_be_told = notices.has_room_for(left) if is_new else left.owes_notice
        left.reaction, left.owes_notice = reaction, False
        left.save(update_fields=["reaction", "owes_notice"])
        if is_to_be_told:
            notices.tell(left, game, path)
        notices.correct(left, game)


def take_back(visitor: Visitor, game_id: str) -> None:
    """Takes back the visitor's reaction, if there is one, and its notice if that is unread."""
    game = _game_for(visitor, game_id)
    with _lock(game):
        for left in game.reactions.filter(**_sent_by(visitor)).exclude(reaction=""):
            left.reaction, left.owes_notice = "", notices.withdraw_if_unread(left, game)
            left.save(update_fields=["reaction", "owes_notice"])


def keep_guest_reactions(guest_id: str, user: User, **kwargs: Any) -> None:
    """Gives a guest's reactions to their account, which keeps its own on the same game.

    If the two were rivals, what they said to each other goes.
    """
    guests = LeftReaction.objects.filter(sender=None, guest_id=guest_id)
    guests.filter(game__in=user.reactions_left.values("game")).delete()
    guests.update(sender=user, guest_id="")
    user.reactions_left.filter(game__player=user).delete()


def _game_for(visitor: Visitor, game_id: str) -> Game:
    REACTIONS.spend(visitor)
    game = known_game(visitor, game_id)
    if visitor.is_new:
        raise refusals.SignInToReact
    return game


def _sent_by(visitor: Visitor) -> dict[str, Any]:
    return {"sender_id": visitor.user_id, "guest_id": visitor.guest_id}


def _lock(game: Game) -> AbstractContextManager[None]:
    """Locks the reactions to all the games of one player, since their notices are counted."""
    return one_at_a_time(f"reactions to {game.player_id or game.guest_id}")
