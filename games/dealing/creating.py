"""Storing a new game."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.history import Action, PlayerCommand
from games.engine.moves import Line
from games.models import Game, Layout, Terms, Unranked
from games.modes import Mode
from games.play import endings, log, marks, token_use
from games.play.loaded import Play
from games.play.log import PendingEntry


class Started(NamedTuple):
    """The game that a request to start one has led to."""

    game: Game
    is_new: bool = True
    play: Play | None = None  # if starting it has loaded it


def create_game(visitor: Visitor, mode: Mode, layout: Layout, **fields: Any) -> Game:
    """Stores and returns the game that `unsaved_game` makes of these arguments."""
    game = unsaved_game(visitor, mode, layout, **fields)
    game.save(force_insert=True)
    return game


def unsaved_game(
    visitor: Visitor, mode: Mode, layout: Layout, *, terms: Terms | None = None, **fields: Any
) -> Game:
    """Returns a new game, by default on the mode's own terms. Refuses a contest to a token."""
    terms = terms or mode.terms
    if terms.contest:
        token_use.require_no_token(visitor)
    game = Game(
        player_id=visitor.user_id,
        guest_id=visitor.guest_id,
        started_signed_in=visitor.user_id is not None,
        kind=mode.kind,
        layout=layout,
        awaits_deadline=fields.get("deadline") is not None,
        **asdict(terms) | (marks.fields_for(Unranked.BOT) if visitor.by_token else {}),
        **fields,
    )
    game.mark_clock()
    return game


def start_after(game: Game, line: Line, *, paused: bool = False, seat: int = 0) -> Started:
    """Stores a game with `line` as its history: those count, take no time, and can be undone."""
    play, pending = Play(game), []
    for move in line:
        pending.append(play.judge_at(PlayerCommand(Action.MOVE, move), at_ms=0, seat=seat))
        play.accept(pending[-1])
    if paused and not play.history.is_over:
        pending.append(play.judge_at(PlayerCommand(Action.PAUSE), at_ms=0))
        play.accept(pending[-1])
    game.given_moves, game.started_at = len(line), timezone.now()
    return store_begun(play, pending)


def store_begun(play: Play, pending: Sequence[PendingEntry]) -> Started:
    """Stores an unsaved game with the entries that it begins with.

    They are judged before this transaction, which on SQLite holds up every player's moves.
    """
    game, packing = play.game, log.prepare_opening(pending) if pending else None
    with transaction.atomic():
        if not game.layout.pk:
            game.layout.save()
        if packing:
            log.store_opening(pending, packing)
        else:
            game.save(force_insert=True)
        if play.history.is_over:
            endings.record([(game, play.history)])
    return Started(game, play=play)
