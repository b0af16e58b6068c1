"""Undoable steps, in linked stacks so that a long game costs no more per command than a short."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.moves import Line
from games.engine.position import Position


class Step(NamedTuple):
    """What one undo takes back: a move with its autoplay."""

    before: Position
    played: Line


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Steps:
    """An immutable stack, iterated from the top."""

    _top: tuple[Step, "Steps"] | None = None
    _depth: int = 0

    def __len__(self) -> int:
        return self._depth

    def __iter__(self) -> Iterator[Step]:
        rest = self
        while rest:
            step, rest = rest.pop()
            yield step

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Steps) and list(self) == list(other)

    def push(self, step: Step) -> "Steps":
        return Steps((step, self), self._depth + 1)

    def pop(self) -> tuple[Step, "Steps"]:
        if self._top is None:
            raise IndexError("There are no steps.")
        return self._top
