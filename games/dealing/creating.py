"""Storing a new game."""

from typing import Any, NamedTuple

from accounts.visitors import Visitor
from games.models import Game, Kind, Layout


class Started(NamedTuple):
    game: Game
    is_new: bool = True


def create_game(visitor: Visitor, kind: Kind, layout: Layout, **terms: Any) -> Game:
    return Game.objects.create(
        player_id=visitor.user_id,
        guest_id=visitor.guest_id,
        started_signed_in=visitor.user_id is not None,
        kind=kind,
        layout=layout,
        awaits_deadline="deadline" in terms,
        **terms,
    )
