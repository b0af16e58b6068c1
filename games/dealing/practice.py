"""Practice games: an import, play from a position, or a race against a recording."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.visitors import Visitor
from games.access import solver_use
from games.access.limits import NEW_GAMES
from games.access.sight import visible_game
from games.dealing.creating import Started, create_game
from games.engine.boards import format_board
from games.engine.commands import Action, Order
from games.engine.importing import read_game
from games.engine.moves import Line
from games.models import Game, Layout
from games.modes import PRACTICE
from games.play import endings, log
from games.play.deadlines import load_settled
from games.play.loaded import MAX_COMMANDS, Play
from games.refusals import NoSuchMove, NotOver, TooManyImportedMoves


def start_import(
    visitor: Visitor, text: str | bytes, dialect: str | None = None, *, paused: bool = False
) -> Started:
    NEW_GAMES.spend(visitor)
    imported = read_game(text, dialect)
    if len(imported.line) > MAX_COMMANDS:
        raise TooManyImportedMoves(most=MAX_COMMANDS)
    solver_use.refuse_open_contest(imported.start)
    with transaction.atomic():
        if imported.deal:
            layout = Layout.objects.numbered(imported.deal)
        else:
            layout = Layout.objects.create(board=format_board(imported.start))
        game = create_game(visitor, PRACTICE, layout, imported=True, given_moves=len(imported.line))
        _prefill(game, imported.line, paused=paused)
    return Started(game)


def start_from(visitor: Visitor, game_id: str, move: int | None = None) -> Started:
    source, move = _finished_play(visitor, game_id), move or 0
    if not 0 <= move <= min(source.history.moves, MAX_COMMANDS):
        raise NoSuchMove(moves=source.history.moves)
    with transaction.atomic():
        game = _derive(visitor, source.game, given_moves=move)
        _prefill(game, source.history.line[:move])
    return Started(game)


def start_ghost(visitor: Visitor, game_id: str) -> Started:
    recording = _finished_play(visitor, game_id).game
    with transaction.atomic():
        game = _derive(visitor, recording, ghost=recording)
        _prefill(game, ())
    return Started(game)


def _prefill(game: Game, line: Line, *, paused: bool = False) -> None:
    """Makes `line` a new game's history: its moves count, take no time, and can be undone."""
    play, pending = Play(game), []
    if play.history.is_over:  # a board with every card home
        endings.record([(game, play.history)])
    for move in line:
        pending.append(play.judge_at(Order(Action.MOVE, move), at_ms=0))
        play.accept(pending[-1])
    if paused and not play.history.is_over:
        pending.append(play.judge_at(Order(Action.PAUSE), at_ms=0))
    log.append(pending)


def _finished_play(visitor: Visitor, game_id: str) -> Play:
    play = load_settled(visible_game(visitor, game_id))
    if not play.history.is_over:
        raise NotOver
    solver_use.require_more_than_watching(visitor, play.game)
    NEW_GAMES.spend(visitor)
    return play


def _derive(visitor: Visitor, source: Game, **fields: Any) -> Game:
    """Practice on the layout of another game. What hides that game hides this one."""
    terms = replace(PRACTICE.terms, public=source.terms.public)
    inherited = {"daily": source.daily, "embargo": source.embargo, "imported": source.imported}
    return create_game(visitor, PRACTICE, source.layout, terms=terms, **inherited, **fields)
