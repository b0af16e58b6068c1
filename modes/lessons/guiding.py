"""Guiding a whole deal: by the lesson's own steps, and by the solver where the learner strays."""

from collections.abc import Iterable
from functools import cache

from django.utils.translation import gettext, gettext_lazy

from accounts.visitors import Visitor
from core.refusals import RateLimited, Unavailable
from games.coach.aims import aim_of, purpose
from games.coach.asking import answer, asker_of
from games.engine.autoplay import autoplay, finishing_line
from games.engine.boards import format_board, parse_board
from games.engine.history import History
from games.engine.moves import Line, Move, format_line, parse_line
from games.engine.position import Position
from games.engine.rules import legal_moves, moving_cards, play, positions_along
from games.limits import SEARCHES
from games.solver import answers, pool
from modes.lessons.lesson import GuidedDeal, Status, Verdict
from modes.lessons.models import Attempt

FINISH = gettext_lazy("Every card can go home now. Press Auto-finish.")
LOST = gettext_lazy(
    "The deal cannot be won from here. That happens to everyone: go back to where it could."
)
NO_ANSWER = gettext_lazy(
    "The guide cannot see a way on from here. Go back to where it knows the way."
)

_LOOK_AHEAD = 9  # moves, from which a move's purpose is read


class Route:
    """A way to win that can be joined at any point, whichever free cells and columns are used.

    Each move that it gives leads further along, never in circles.
    """

    def __init__(self, positions: Iterable[Position]) -> None:
        self._stages = {
            _settled(position).shape(): stage for stage, position in enumerate(positions)
        }

    def stage_of(self, position: Position) -> int | None:
        """Returns how far along the route a position is, or None if it is off it."""
        return self._stages.get(_settled(position).shape())

    def next_move(self, position: Position) -> Move | None:
        """Returns the move that leads furthest along, or None if `position` is off the route."""
        here = self.stage_of(position)
        if here is None:
            return None
        moves = {self.stage_of(play(position, move)) or 0: move for move in legal_moves(position)}
        furthest = max(moves, default=0)
        return moves[furthest] if furthest > here else None

    def next_moves(self, position: Position, most: int) -> Line:
        """Returns about `most` moves along the route, each followed by its autoplay."""
        line: Line = ()
        while len(line) < most:
            move = self.next_move(position)
            if not move:
                break
            sent_home, position = autoplay(play(position, move))
            line += (move, *sent_home)
            if finishing_line(position) is not None:
                break
        return line


def positions_with_autoplay(position: Position, line: Line) -> list[Position]:
    positions = [position]
    for move in line:
        positions.append(_settled(play(positions[-1], move)))
    return positions


def _settled(position: Position) -> Position:
    return autoplay(position)[1]


def guide(lesson: GuidedDeal, history: History, attempt: Attempt, visitor: Visitor) -> Verdict:
    """Returns the next move: from the lesson's steps, a stored detour, or else the solver."""
    position, route = history.position, _own_route(lesson)
    if position.is_won:
        return Verdict(Status.DONE, lesson.praise)
    if history.finishable:
        return Verdict(Status.OPEN, FINISH)
    stage, move = route.stage_of(position), route.next_move(position)
    if stage is not None and move:
        return Verdict(Status.OPEN, lesson.steps[stage][1], str(move))
    detour = _stored_detour(attempt)
    if line := detour.next_moves(position, _LOOK_AHEAD):
        return Verdict(Status.OPEN, _advice(position, line), str(line[0]))
    return _ask_solver(history, attempt, visitor) or Verdict(
        Status.WRONG, NO_ANSWER, undos=_undos_to(history, route, detour)
    )


@cache
def _own_route(lesson: GuidedDeal) -> Route:
    return Route(positions_with_autoplay(lesson.start, lesson.line))


def _stored_detour(attempt: Attempt) -> Route:
    if not attempt.detour:
        return Route(())
    return Route(positions_along(parse_board(attempt.detour_from), parse_line(attempt.detour)))


def _ask_solver(history: History, attempt: Attempt, visitor: Visitor) -> Verdict | None:
    """Asks for a win and stores it, since a fresh search after each move could lead in circles."""
    start, position, asker = history.start, history.position, asker_of(visitor)
    try:
        SEARCHES.spend(visitor)
        advice = answer(lambda: pool.request_hint(start, history.steps, asker=asker, end=position))
    except (RateLimited, Unavailable):
        return None
    if advice.line:
        Attempt.objects.filter(pk=attempt.pk).update(
            detour_from=format_board(position), detour=format_line(advice.line)
        )
        says = gettext("You can still win.") + " " + _advice(position, advice.line)
        return Verdict(Status.OPEN, says, str(advice.line[0]))
    if advice.verdict is answers.Verdict.LOST and advice.rewind:
        return Verdict(Status.WRONG, LOST, undos=advice.rewind)
    return None


def _undos_to(history: History, *routes: Route) -> int:
    """Returns how many undos lead back to a position on one of the routes."""
    for undos, step in enumerate(history.done, 1):
        if any(route.stage_of(step.before) is not None for route in routes):
            return undos
    return len(history.done)


def _advice(position: Position, line: Line) -> str:
    with_run = len(moving_cards(position, line[0])) > 1
    return f"{aim_of(position, line[0]).instruction(with_run=with_run)} {purpose(position, line)}"
