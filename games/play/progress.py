"""How far a game had got at each moment, without its cards."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.commands import Entry
from games.engine.history import Status, begin, transitions
from games.engine.position import Position


class Progress(NamedTuple):
    elapsed_ms: int = 0
    cards_home: int = 0
    moves: int = 0
    status: str = Status.PLAYING


def progress_along(start: Position, log: Iterable[Entry]) -> list[Progress]:
    """At the start, and after each entry."""
    return [
        Progress(cards_home=start.cards_home),
        *(
            Progress(it.clock.read(it.at_ms), it.position.cards_home, it.moves, it.status)
            for _, _, it in transitions(begin(start), log)
        ),
    ]
