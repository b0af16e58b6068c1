"""How far a game had got at each moment, without its cards."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.commands import LogEntry
from games.engine.history import Status, begin, transitions
from games.engine.position import Position


class Progress(NamedTuple):
    elapsed_ms: int = 0
    cards_home: int = 0
    moves: int = 0
    status: str = Status.PLAYING


def progress_along(start: Position, log: Iterable[LogEntry]) -> list[Progress]:
    """Returns the progress at the start, and after each entry."""
    return [
        Progress(cards_home=start.cards_home),
        *(
            Progress(now.clock.read(now.at_ms), now.position.cards_home, now.moves, now.status)
            for _, _, now in transitions(begin(start), log)
        ),
    ]
