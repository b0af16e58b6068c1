"""Storing a new game."""

from dataclasses import asdict
from typing import Any, NamedTuple

from accounts.visitors import Visitor
from games.models import Game, Layout, Terms
from games.modes import Mode
from games.play.loaded import Play


class Started(NamedTuple):
    game: Game
    is_new: bool = True
    play: Play | None = None  # if starting it has loaded it


def create_game(
    visitor: Visitor, mode: Mode, layout: Layout, *, terms: Terms | None = None, **fields: Any
) -> Game:
    """On the mode's own terms, unless others are given."""
    game = unsaved_game(visitor, mode, layout, terms=terms, **fields)
    game.save(force_insert=True)
    return game


def unsaved_game(
    visitor: Visitor, mode: Mode, layout: Layout, *, terms: Terms | None = None, **fields: Any
) -> Game:
    return Game(
        player_id=visitor.user_id,
        guest_id=visitor.guest_id,
        started_signed_in=visitor.user_id is not None,
        kind=mode.kind,
        layout=layout,
        awaits_deadline=fields.get("deadline") is not None,
        **asdict(terms or mode.terms),
        **fields,
    )
