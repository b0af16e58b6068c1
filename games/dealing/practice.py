"""Practice games: an import, play from a position, or a race against a recording."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from accounts.visitors import Visitor
from games import limits
from games.access import solver_use
from games.access.sight import known_game, visible_game
from games.dealing.creating import Started, store_begun, unsaved_game
from games.engine.commands import Action, PlayerCommand
from games.engine.importing import MAX_IMPORT_BYTES, read_game
from games.engine.moves import Line
from games.engine.variants import Variant
from games.limits import NEW_GAMES
from games.models import Game, Layout
from games.modes import PRACTICE
from games.play.deadlines import load_settled
from games.play.loaded import MAX_COMMANDS, Play
from games.refusals import NoSuchMove, NotOver, TooManyImportedMoves

_BYTES_A_MOVE = 3  # at the least


def start_import(
    visitor: Visitor,
    text: str | bytes,
    dialect: str | None = None,
    variant: Variant | None = None,
    *,
    paused: bool = False,
) -> Started:
    NEW_GAMES.spend(visitor)
    if len(text) <= MAX_IMPORT_BYTES:  # a longer one is refused unread
        limits.spend_on_commands(visitor, len(text) // _BYTES_A_MOVE)
    imported = read_game(text, dialect, variant)
    if len(imported.line) > MAX_COMMANDS:
        raise TooManyImportedMoves(most=MAX_COMMANDS)
    solver_use.refuse_open_contest(visitor, imported.start)
    if imported.deal:
        layout = Layout.objects.numbered(imported.deal, imported.start.variant)
    else:
        layout = Layout.of(imported.start)
    game = unsaved_game(visitor, PRACTICE, layout, imported=True)
    return _start_after(game, imported.line, paused=paused)


def start_from(visitor: Visitor, game_id: str, move: int | None = None) -> Started:
    with refusing_if_deleted(visitor, game_id):
        source, move = finished_play(visitor, game_id), move or 0
    if not 0 <= move <= min(source.history.moves, MAX_COMMANDS):
        raise NoSuchMove(moves=source.history.moves)
    return _start_after(_derive(visitor, source.game), source.history.line[:move])


def start_ghost(visitor: Visitor, game_id: str) -> Started:
    with refusing_if_deleted(visitor, game_id):
        recording = finished_play(visitor, game_id).game
        return _start_after(_derive(visitor, recording, ghost=recording), ())


@contextmanager
def refusing_if_deleted(visitor: Visitor, game_id: str) -> Iterator[None]:
    """Turns an error into a refusal if the game has been deleted, with its player's account."""
    try:
        yield
    except (Game.DoesNotExist, IntegrityError):
        known_game(visitor, game_id)  # refuses, if that was the cause
        raise


def _start_after(game: Game, line: Line, *, paused: bool = False) -> Started:
    """Stores a game with `line` as its history: those count, take no time, and can be undone."""
    play, pending = Play(game), []
    for move in line:
        pending.append(play.judge_at(PlayerCommand(Action.MOVE, move), at_ms=0))
        play.accept(pending[-1])
    if paused and not play.history.is_over:
        pending.append(play.judge_at(PlayerCommand(Action.PAUSE), at_ms=0))
        play.accept(pending[-1])
    game.given_moves, game.started_at = len(line), timezone.now()
    return store_begun(play, pending)


def finished_play(visitor: Visitor, game_id: str) -> Play:
    """Returns a game that the visitor may start another from, and spends one of their new games."""
    play = load_settled(visible_game(visitor, game_id))
    if not play.history.is_over:
        raise NotOver
    solver_use.refuse_onlooker(visitor, play.game)
    NEW_GAMES.spend(visitor)
    return play


def _derive(visitor: Visitor, source: Game, **fields: Any) -> Game:
    """Returns unsaved practice on another game's layout. What hides that game hides this one."""
    terms = replace(PRACTICE.terms, public=source.public)
    inherited = {"daily": source.daily, "embargo": source.embargo, "imported": source.imported}
    return unsaved_game(visitor, PRACTICE, source.layout, terms=terms, **inherited, **fields)
