"""Turning a winning line into hints. Pure Python, for use in the web process."""

from games.engine.autoplay import autoplay
from games.engine.moves import Line, Move
from games.engine.position import Column, Position
from games.engine.rules import legal_moves, play, positions_along


class Plan:
    """A winning line that remembers the positions along it.

    Two searches a move apart may disagree, and so lead a player in circles. Hints taken from one
    plan cannot: each is a step nearer to its end.
    """

    def __init__(self, position: Position, line: Line) -> None:
        self._line = line
        along = enumerate(positions_along(position, line))
        self._moves_made = {reached: index for index, reached in along}

    def line_from(self, position: Position) -> Line | None:
        """Returns the rest of the win, if `position` is on the line or only safe moves from it."""
        if position in self._moves_made:
            return self._line[self._moves_made[position] :]
        # Safe moves end in the same position in whatever order they are played.
        safe_moves, settled = autoplay(position)
        if settled in self._moves_made:
            return safe_moves + self._line[self._moves_made[settled] :]
        return None


def rank_moves(position: Position, first: Move | None) -> list[Move]:
    """Returns every distinct legal move, the most promising first, headed by any `first`."""
    after = {move: play(position, move) for move in legal_moves(position)}
    ranked = sorted(after, key=lambda move: _disorder(autoplay(after[move])[1]))
    if first is None:
        return ranked
    # `first` may use another of the empty cells or columns than the listed move does.
    taken = play(position, first).shape()
    return [first, *(move for move in ranked if after[move].shape() != taken)]


def _disorder(position: Position) -> int:
    """Estimates the work left, in a way that is only good for comparing nearby positions."""
    blockers = sum(map(_blockers, position.columns))
    return 2 * (blockers - position.empty_cells - position.empty_columns) - position.cards_home


def _blockers(column: Column) -> int:
    """Returns how many cards lie somewhere above one of lower rank."""
    return sum(
        any(under.rank < card.rank for under in column[:height])
        for height, card in enumerate(column)
    )
