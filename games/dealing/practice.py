"""Practice games: an import, play from a position, or a race against a recording."""

from typing import Any

from django.db import transaction

from accounts.visitors import Visitor
from games.access import sight
from games.access.limits import NEW_GAMES
from games.access.sight import visible_play
from games.dealing.creating import Started, create_game
from games.engine.boards import format_board
from games.engine.commands import Action, Order
from games.engine.importing import read_game
from games.engine.moves import Line
from games.models import Game, Kind, Layout
from games.play import log
from games.play.loaded import MAX_COMMANDS, Play
from games.refusals import NoSuchMove, NotOver, TooManyImportedMoves


def start_import(visitor: Visitor, text: str | bytes, dialect: str | None = None) -> Started:
    NEW_GAMES.spend(visitor)
    imported = read_game(text, dialect)
    if len(imported.line) > MAX_COMMANDS:
        raise TooManyImportedMoves(most=MAX_COMMANDS)
    sight.refuse_open_daily(imported.start)
    with transaction.atomic():
        if imported.deal:
            layout = Layout.objects.numbered(imported.deal)
        else:
            layout = Layout.objects.create(board=format_board(imported.start))
        game = create_game(visitor, Kind.PRACTICE, layout, imported=True)
        prefill(game, imported.line)
    return Started(game)


def start_from(visitor: Visitor, game_id: str, move: int) -> Started:
    source = _finished_play(visitor, game_id)
    if not 0 <= move <= min(source.history.moves, MAX_COMMANDS):
        raise NoSuchMove(moves=source.history.moves)
    with transaction.atomic():
        game = _derive(visitor, source.game)
        prefill(game, source.history.line[:move])
    return Started(game)


def start_ghost(visitor: Visitor, game_id: str) -> Started:
    recording = _finished_play(visitor, game_id).game
    game = _derive(visitor, recording, ghost=recording)
    prefill(game, ())
    return Started(game)


def prefill(game: Game, line: Line) -> None:
    """Makes `line` a new game's history: its moves count, take no time, and can be undone."""
    play, writes = Play(game), []
    if play.history.is_over:  # a board with every card home
        log.record_result(game, play.history)
    for move in line:
        writes.append(play.write(Order(Action.MOVE, move), at_ms=0))
        play.accept(writes[-1])
    log.append(writes)


def _finished_play(visitor: Visitor, game_id: str) -> Play:
    play = visible_play(visitor, game_id)
    if not play.history.is_over:
        raise NotOver
    sight.require_more_than_watching(visitor, play.game)
    NEW_GAMES.spend(visitor)
    return play


def _derive(visitor: Visitor, source: Game, **terms: Any) -> Game:
    """Practice on the layout of another game. What hides that game hides this one."""
    inherited = {"daily": source.daily, "embargo": source.embargo, "imported": source.imported}
    return create_game(visitor, Kind.PRACTICE, source.layout, **inherited, **terms)
