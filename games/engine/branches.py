"""A tree of moves, written as a list of branches."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import errors
from games.engine.moves import Line
from games.engine.position import Position
from games.engine.rules import play


class Branch(NamedTuple):
    """A line that shares its first moves with the one before it. The main line comes first."""

    after: int  # how many it shares
    moves: Line  # the rest


def positions_in(start: Position, branches: Iterable[Branch]) -> list[Position]:
    """Returns the start, and the position after each move as written. Refuses a bad one."""
    positions, along = [start], [start]
    for number, (after, moves) in enumerate(branches):
        if after >= len(along):
            raise errors.BranchTooLate(branch=number, after=after, moves=len(along) - 1)
        del along[after + 1 :]
        for move in moves:
            try:
                along.append(play(along[-1], move))
            except errors.IllegalMove as refusal:
                made, why = len(along), refusal
                if not number:
                    raise errors.IllegalImportedMove(number=made, move=str(move), why=why) from None
                raise errors.IllegalMoveInBranch(
                    number=made, move=str(move), branch=number, why=why
                ) from None
            positions.append(along[-1])
    return positions
