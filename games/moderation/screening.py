"""Finds wins that look mechanical, for staff to look at. A flag removes nobody."""

from collections.abc import Iterator

from games.coach.par import solve
from games.engine.autoplay import autoplay
from games.engine.commands import Action
from games.engine.moves import Line, parse_line
from games.engine.position import HOME, Position
from games.engine.rules import positions_along
from games.models import Flag
from games.modes import mode_of
from games.play.endings import Ending
from games.play.follow_ups import Task
from games.play.loaded import Play

FASTEST_HUMAN_MS = 300  # a move, on average over a whole game
COPIED_SHARE = 0.9  # of the final line's positions


def _counts(ending: Ending) -> bool:
    game, result, _ = ending
    is_screened = mode_of(game).screened and result.is_won and game.started_signed_in
    return (result.is_ranked_win or is_screened) and not result.voided


def _examine(ending: Ending) -> str:
    player = ending.game.player
    if ending.result.voided or (player and player.is_demo):  # those are labelled as the solver's
        return ""
    solve(ending.game.layout)  # a numbered deal's first win can come before its par
    return " ".join(evidence_against(Play.load(ending.game)))


def _flag(ending: Ending, evidence: str) -> None:
    if evidence:
        Flag.objects.get_or_create(result=ending.result, defaults={"evidence": evidence})


SCREENING = Task("screening", _counts, _examine, _flag)


def evidence_against(play: Play) -> Iterator[str]:
    history, solution = play.history, parse_line(play.game.layout.solution)
    moves = [entry.order.move for entry in play.entries if entry.order.action is Action.MOVE]
    count = sum(1 for move in moves if move and move.target != HOME)
    if count and (pace := history.clock.read(history.at_ms) // count) < FASTEST_HUMAN_MS:
        yield f"An inhuman pace: {count} moves, not counting those home, at {pace} ms each."
    own = _waypoints(history.start, history.line)
    shared = own & _waypoints(history.start, solution)
    if solution and len(shared) >= COPIED_SHARE * len(own):
        yield f"The solver's own line: {len(shared)} of {len(own)} positions are the same."


def _waypoints(start: Position, line: Line) -> set[object]:
    """The same whichever cells are used, and however the safe cards go home."""
    return {autoplay(each)[1].shape() for each in positions_along(start, line)}
