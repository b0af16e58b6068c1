"""How many columns and free cells a game has."""

import re
from dataclasses import dataclass

from games.engine.errors import NoSuchVariant
from games.engine.piles import CELL_NAMES, COLUMN_NAMES

_COLUMN_COUNTS = range(6, len(COLUMN_NAMES) + 1)
_CELL_COUNTS = range(len(CELL_NAMES) + 1)
_WRITTEN = re.compile(r"\s*([0-9]{1,2}) ?[x\N{MULTIPLICATION SIGN}] ?([0-9])\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Variant:
    columns: int
    cells: int

    def __post_init__(self) -> None:
        if self.columns not in _COLUMN_COUNTS or self.cells not in _CELL_COUNTS:
            raise NoSuchVariant(text=str(self))

    def __str__(self) -> str:
        return f"{self.columns}x{self.cells}"

    @property
    def column_names(self) -> str:
        return COLUMN_NAMES[: self.columns]

    @property
    def cell_names(self) -> str:
        return CELL_NAMES[: self.cells]

    def label(self, name: str) -> str:
        """Returns `name`, followed by the variant unless it is the standard one."""
        return name if self == STANDARD else f"{name} ({self})"


def parse_variant(text: str) -> Variant:
    """Reads "8x2"."""
    match = _WRITTEN.fullmatch(text)
    if not match:
        raise NoSuchVariant(text=text[:20])
    return Variant(int(match[1]), int(match[2]))


def variant_or_standard(text: str | None) -> Variant:
    return STANDARD if text is None else parse_variant(text)


STANDARD = Variant(8, 4)
EVERY_VARIANT = tuple(
    Variant(columns, cells) for columns in _COLUMN_COUNTS for cells in _CELL_COUNTS
)
# Those in which the site deals winnable games.
OFFERED = tuple(
    map(parse_variant, ["8x4", "8x6", "8x3", "8x2", "8x1", "7x4", "6x4", "9x2", "10x1"])
)
