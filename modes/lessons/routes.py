"""A way to win that can be joined at any point, whichever free cells and columns are used."""

from collections.abc import Iterable

from games.engine.autoplay import autoplay, finishing_line
from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.rules import legal_moves, play


class Route:
    """The positions of a win. Each move that it gives leads further along, never in circles."""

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
