"""Finding wins that look mechanical, for staff to judge. A flag removes nobody."""

from collections.abc import Iterator
from typing import Any

from core import jobs
from games.coach.par import solve
from games.engine.autoplay import autoplay
from games.engine.history import Action
from games.engine.moves import Line, parse_line
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import positions_along
from games.models import Flag, Game
from games.modes import mode_of
from games.play.endings import Ending
from games.play.loaded import Play

FASTEST_HUMAN_MS = 300  # a move, on average over a whole game
COPIED_SHARE = 0.9  # of the final line's positions


def queue_screening(ending: Ending, **kwargs: Any) -> None:
    """Queues a win that counts for something, as it ends or is restored."""
    game, result, _ = ending
    is_screened = mode_of(game).screened and result.is_won and game.started_signed_in
    if (result.is_ranked_win or is_screened) and not result.voided:
        screen_win.enqueue(game_id=game.pk)


@jobs.task("games.screen_win", "Screen wins")
def screen_win(game_id: str) -> jobs.Store | None:
    """Flags a win if there is evidence against it."""
    row = Game.objects.filter(pk=game_id)
    try:
        game = row.select_related("layout", "player", "result").get()
        is_demo = game.player and game.player.is_demo  # those are labelled as the solver's
        if game.result.voided or is_demo:
            return None
        solve(game.layout)  # a numbered deal's first win can come before its par
        evidence = " ".join(evidence_against(Play.load(game)))
    except Game.DoesNotExist:  # deleted, with its player's account
        return None

    def flag() -> None:
        if row.select_for_update().exists():
            Flag.objects.get_or_create(result=game.result, defaults={"evidence": evidence})

    return flag if evidence else None


def evidence_against(play: Play) -> Iterator[str]:
    """Yields a sentence for each sign that a program played the game."""
    history = play.history
    solution = parse_line(play.game.layout.solution)
    moves = [entry.command.move for entry in play.entries if entry.command.action is Action.MOVE]
    count = sum(1 for move in moves if move and move.target != HOME)
    pace = history.clock.read(history.at_ms) // max(count, 1)
    if count and pace < FASTEST_HUMAN_MS:
        yield f"An inhuman pace: {count} moves, not counting those home, at {pace} ms each."
    own = _waypoints(history.start, history.line)
    shared = own & _waypoints(history.start, solution)
    if solution and len(shared) >= COPIED_SHARE * len(own):
        yield f"The solver's own line: {len(shared)} of {len(own)} positions are the same."


def _waypoints(start: Position, line: Line) -> set[object]:
    """Returns a line's positions, whichever cells are used and however safe cards go home."""
    return {autoplay(position)[1].shape() for position in positions_along(start, line)}
