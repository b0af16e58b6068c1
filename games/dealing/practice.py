"""Practice games: an import, play from a position, a race against a recording, or a retry."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import IntegrityError, transaction

from accounts.visitors import Visitor
from games import limits
from games.access import solver_use
from games.access.sight import known_game, visible_game
from games.coach.retries import posed
from games.coach.review.mistakes import Type, mistakes_in
from games.coach.review.searching import stored_review
from games.dealing.creating import Started, create_game, start_after, unsaved_game
from games.engine.importing import MAX_IMPORT_BYTES, ImportedGame, read_game
from games.engine.likeness import Likeness
from games.engine.moves import format_line
from games.engine.variants import Variant
from games.limits import NEW_GAMES
from games.models import Game, Layout, Retry
from games.modes import PRACTICE, RETRY, relaxed
from games.play.deadlines import load_settled
from games.play.loaded import MAX_COMMANDS, Play
from games.refusals import NoSuchMistake, NoSuchMove, NotOver, NotTimed, TooManyImportedMoves

_BYTES_A_MOVE = 3  # at the least


def read_import(
    visitor: Visitor, text: str | bytes, dialect: str | None = None, variant: Variant | None = None
) -> ImportedGame:
    """Reads an import, within the visitor's allowance for long games."""
    if len(text) <= MAX_IMPORT_BYTES:  # a longer one is refused unread
        limits.spend_on_commands(visitor, len(text) // _BYTES_A_MOVE)
    imported = read_game(text, dialect, variant)
    if len(imported.line) > MAX_COMMANDS:
        raise TooManyImportedMoves(most=MAX_COMMANDS)
    return imported


def start_import(
    visitor: Visitor,
    text: str | bytes,
    dialect: str | None = None,
    variant: Variant | None = None,
    *,
    paused: bool = False,
) -> Started:
    NEW_GAMES.spend(visitor)
    imported = read_import(visitor, text, dialect, variant)
    solver_use.refuse_open_contest(visitor, Likeness(imported.start))
    if imported.deal:
        layout = Layout.objects.numbered(imported.deal, imported.start.variant)
    else:
        layout = Layout.of(imported.start)
    game = unsaved_game(visitor, PRACTICE, layout, imported=True)
    return start_after(game, imported.line, paused=paused)


def start_from(visitor: Visitor, game_id: str, move: int | None = None) -> Started:
    with _refusing_if_deleted(visitor, game_id):
        source, move = _finished_play(visitor, game_id), move or 0
    if not 0 <= move <= min(source.history.moves, MAX_COMMANDS):
        raise NoSuchMove(moves=source.history.moves)
    return start_after(_derive(visitor, source.game), source.history.line[:move])


def start_ghost(visitor: Visitor, game_id: str) -> Started:
    with _refusing_if_deleted(visitor, game_id):
        recording = _finished_play(visitor, game_id).game
        if recording.is_relaxed:
            raise NotTimed
        return start_after(_derive(visitor, recording, ghost=recording), ())


@contextmanager
def _refusing_if_deleted(visitor: Visitor, game_id: str) -> Iterator[None]:
    """Turns an error into a refusal if the game has been deleted, with its player's account."""
    try:
        yield
    except (Game.DoesNotExist, IntegrityError):
        known_game(visitor, game_id)  # refuses, if that was the cause
        raise


def _finished_play(visitor: Visitor, game_id: str) -> Play:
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
    if source.is_relaxed and source.is_played_by(visitor):
        terms = relaxed(terms)
    inherited = {"daily": source.daily, "embargo": source.embargo, "imported": source.imported}
    return unsaved_game(visitor, PRACTICE, source.layout, terms=terms, **inherited, **fields)


def start_retry(visitor: Visitor, game_id: str, index: int | None = None) -> Started:
    """Starts a private game just before a mistake. The source's limits on the solver carry over."""
    with _refusing_if_deleted(visitor, game_id):
        source = _finished_play(visitor, game_id)
        mistakes = list(mistakes_in(source.history, stored_review(source, visitor)))
        index = index or 0
        if index not in range(len(mistakes)):
            raise NoSuchMistake(mistakes=len(mistakes))
        mistake, origin = mistakes[index], source.game
        position, better = posed(mistake, visitor)
        with transaction.atomic():
            layout = Layout.of(position)
            layout.save()
            game = create_game(
                visitor, RETRY, layout, embargo=origin.embargo, imported=origin.imported
            )
            Retry.objects.create(
                game=game,
                source=origin,
                move=mistake.move,
                played=str(mistake.played[0]),
                lost=mistake.type is not Type.DETOUR,
                better=format_line(better),
            )
    return Started(game)
