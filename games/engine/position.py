"""Where every card lies."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.cards import KING, Card

COLUMNS = "12345678"
CELLS = "abcd"
HOME = "h"

Column = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[Column, ...]  # each with its buried card first
    cells: tuple[Card | None, ...] = (None,) * len(CELLS)
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the top rank of each suit

    @property
    def empty_cells(self) -> int:
        return self.cells.count(None)

    @property
    def empty_columns(self) -> int:
        return self.columns.count(())

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.foundations == (KING,) * 4

    def pile(self, name: str) -> Column:
        """The cards in the column or free cell called `name`."""
        if name in COLUMNS:
            return self.columns[COLUMNS.index(name)]
        card = self.cells[CELLS.index(name)]
        return (card,) if card else ()

    def exposed_cards(self) -> Iterator[tuple[str, Card]]:
        """Each card with nothing on it and the name of its pile, in the order 1-8, a-d."""
        for name, column in zip(COLUMNS, self.columns, strict=True):
            if column:
                yield name, column[-1]
        for name, card in zip(CELLS, self.cells, strict=True):
            if card:
                yield name, card

    def fits_home(self, card: Card) -> bool:
        return self.foundations[card.suit] + 1 == card.rank

    def shape(self) -> tuple[frozenset[Column], frozenset[Card]]:
        """A key that is equal for positions that differ only in the order of columns and cells."""
        return frozenset(filter(None, self.columns)), frozenset(filter(None, self.cells))


def pile_name(name: str) -> str:
    if name == HOME:
        return "a foundation"
    return f"column {name}" if name in COLUMNS else f"free cell {name}"
