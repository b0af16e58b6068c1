"""Finds ranked wins that look mechanical, for staff to look at. A flag removes nobody."""

from collections.abc import Iterator

from games.engine.autoplay import autoplay
from games.engine.commands import Action
from games.engine.moves import Line, parse_line
from games.engine.position import HOME, Position
from games.engine.rules import positions_along
from games.models import Flag, Result
from games.play.loaded import Play

FASTEST_HUMAN_MS = 300  # a move, on average over a whole game
COPIED_SHARE = 0.9  # of the final line's positions
_BATCH = 100


def screen_new_wins() -> None:
    waiting = Result.objects.filter(on_boards=True, screened=False)
    while batch := list(waiting.select_related("game__layout")[:_BATCH]):
        for result in batch:
            if evidence := " ".join(evidence_against(Play.load(result.game))):
                Flag.objects.get_or_create(result=result, defaults={"evidence": evidence})
        Result.objects.filter(pk__in=[result.pk for result in batch]).update(screened=True)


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
