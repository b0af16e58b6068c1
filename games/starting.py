"""Starting games of each kind."""

import datetime as dt
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction

from accounts.visitors import Visitor
from games import dailies, log, selectors, spoilers
from games.engine.boards import format_board
from games.engine.commands import Action, Order
from games.engine.errors import NotAllowed, UnreadableText
from games.engine.importing import read_game
from games.engine.moves import Line
from games.errors import DailyClosing, SignInRequired
from games.limits import NEW_GAMES
from games.models import Daily, Game, Kind, Layout
from games.play import MAX_COMMANDS, Play
from games.solver.answers import Difficulty
from games.solving import winnable_deal


class Started(NamedTuple):
    game: Game
    is_new: bool = True


def start_casual(
    visitor: Visitor, deal: int | None = None, difficulty: Difficulty | None = None
) -> Started:
    """A deal asked for by number is dealt even if it cannot be won."""
    NEW_GAMES.spend(visitor)
    layout = Layout.objects.numbered(winnable_deal(difficulty) if deal is None else deal)
    return Started(create_game(visitor, Kind.CASUAL, layout))


def start_daily(visitor: Visitor, date: dt.date) -> Started:
    daily = dailies.find(date)
    attempt = selectors.attempt_at(daily, visitor)
    if daily.is_closed:
        if attempt and not Play.load(attempt).history.is_over:
            return Started(attempt, is_new=False)
        NEW_GAMES.spend(visitor)
        return Started(create_game(visitor, Kind.PRACTICE, daily.layout, daily=daily))
    if attempt:
        return Started(attempt, is_new=False)
    return _start_attempt(visitor, daily)


def start_import(visitor: Visitor, text: str | bytes, dialect: str | None = None) -> Started:
    NEW_GAMES.spend(visitor)
    imported = read_game(text, dialect)
    if len(imported.line) > MAX_COMMANDS:
        raise UnreadableText(f"A game can have {MAX_COMMANDS:,} moves at most.")
    spoilers.refuse_open_daily(imported.start)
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
        raise NotAllowed(f"That game has {source.history.moves} moves.")
    with transaction.atomic():
        game = _derive(visitor, source.game)
        prefill(game, source.history.line[:move])
    return Started(game)


def start_ghost(visitor: Visitor, game_id: str) -> Started:
    recording = _finished_play(visitor, game_id).game
    game = _derive(visitor, recording, ghost=recording)
    prefill(game, ())
    return Started(game)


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


def attempt_terms(daily: Daily) -> dict[str, Any]:
    return {
        "daily": daily,
        "embargo": daily.embargo,
        "deadline": daily.closes_at,
        "pause_allowed": False,
    }


def prefill(game: Game, line: Line) -> None:
    """Makes `line` a new game's history: its moves count, take no time, and can be undone."""
    play, writes = Play(game), []
    if play.history.is_over:  # a board with every card home
        log.record_result(game, play.history)
    for move in line:
        writes.append(play.write(Order(Action.MOVE, move), at_ms=0))
        play.accept(writes[-1])
    log.append(writes)


def _start_attempt(visitor: Visitor, daily: Daily) -> Started:
    if not visitor.user_id:
        raise SignInRequired("Sign in to play the daily: everyone gets one attempt.")
    if daily.is_closing:
        raise DailyClosing(
            "That daily takes no new attempts, and closes at 01:00 UTC. Today's is open."
        )
    try:
        with transaction.atomic():
            game = create_game(visitor, Kind.DAILY, daily.layout, **attempt_terms(daily))
    except IntegrityError:  # a double click, or a second tab
        attempt = Game.objects.played_by(visitor).get(daily=daily, kind=Kind.DAILY)
        return Started(attempt, is_new=False)
    return Started(game)


def _finished_play(visitor: Visitor, game_id: str) -> Play:
    play = selectors.visible_play(visitor, game_id)
    if not play.history.is_over:
        raise NotAllowed("That game is not over yet.")
    spoilers.require_more_than_watching(visitor, play.game)
    NEW_GAMES.spend(visitor)
    return play


def _derive(visitor: Visitor, source: Game, **terms: Any) -> Game:
    """Practice on the layout of another game. What hides that game hides this one."""
    inherited = {"daily": source.daily, "embargo": source.embargo, "imported": source.imported}
    return create_game(visitor, Kind.PRACTICE, source.layout, **inherited, **terms)
