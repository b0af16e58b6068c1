"""Working out how many cards each move took, in a notation that leaves it out: fc-solve's -sn."""

from collections.abc import Callable, Sequence

from games.engine.errors import IllegalMove
from games.engine.moves import Line, Move
from games.engine.piles import COLUMN_NAMES
from games.engine.position import Position
from games.engine.rules import max_run, play, run_length

_MOST_TRIES = 20_000  # moves


def with_run_lengths(
    start: Position, moves: Sequence[Move], is_the_end: Callable[[Position], bool]
) -> Line | None:
    """A legal reading of `moves` that leads to the end, if one is found."""
    # Each holds a position, how many moves led there, and the runs among them by index.
    untried: list[tuple[Position, int, dict[int, Move]]] = [(start, 0, {})]
    seen: set[tuple[Position, int]] = set()
    while untried and len(seen) < _MOST_TRIES:
        position, index, runs = untried.pop()
        if index == len(moves):
            if is_the_end(position):
                return tuple(runs.get(at, move) for at, move in enumerate(moves))
            continue
        for move in _readings(position, moves[index]):
            try:
                after = play(position, move)
            except IllegalMove:
                continue
            if (after, index) not in seen:
                seen.add((after, index))
                untried.append(
                    (after, index + 1, runs if move == moves[index] else runs | {index: move})
                )
    return None


def _readings(position: Position, move: Move) -> list[Move]:
    if not (position.has_pile(move.source) and position.has_pile(move.target)):
        return []
    if move.cards > 1 or move.target not in COLUMN_NAMES or position.pile(move.target):
        return [move]
    longest = min(run_length(position.pile(move.source)), max_run(position, to_empty_column=True))
    return [move._replace(cards=cards) for cards in range(longest, 0, -1)]
