"""A way to win that can be joined at any point, whichever free cells and columns are used."""

from collections.abc import Iterable

from games.engine.autoplay import autoplay, finishing_line
from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.rules import legal_moves, play


class Route:
    """Every move that it gives leads further along, so following it cannot go in circles."""

    def __init__(self, positions: Iterable[Position]) -> None:
        self._stages = {_settled(it).shape(): stage for stage, it in enumerate(positions)}

    def stage_of(self, position: Position) -> int | None:
        return self._stages.get(_settled(position).shape())

    def next_move(self, position: Position) -> Move | None:
        """None if `position` is not on it."""
        if (here := self.stage_of(position)) is None:
            return None
        onward = {
            stage: move
            for move in legal_moves(position)
            if (stage := self.stage_of(play(position, move))) is not None and stage > here
        }
        return onward[max(onward)] if onward else None

    def next_moves(self, position: Position, most: int) -> Line:
        """With their autoplay."""
        line: Line = ()
        while len(line) < most and (move := self.next_move(position)):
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
