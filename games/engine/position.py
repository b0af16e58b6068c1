"""Where every card lies."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.cards import KING, Card
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.variants import STANDARD, Variant

Column = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[Column, ...]  # each with its buried card first
    cells: tuple[Card | None, ...] = (None,) * STANDARD.cells
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the top rank of each suit

    @property
    def variant(self) -> Variant:
        return Variant(len(self.columns), len(self.cells))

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

    def has_pile(self, name: str) -> bool:
        if name in COLUMN_NAMES:
            return COLUMN_NAMES.index(name) < len(self.columns)
        return name == HOME or name in CELL_NAMES[: len(self.cells)]

    def pile(self, name: str) -> Column:
        """Returns the cards in the column or free cell called `name`."""
        if name in COLUMN_NAMES:
            return self.columns[COLUMN_NAMES.index(name)]
        card = self.cells[CELL_NAMES.index(name)]
        return (card,) if card else ()

    def exposed_cards(self) -> Iterator[tuple[str, Card]]:
        """Yields the pile's name and the card for each uncovered card, columns before cells."""
        for name, column in zip(COLUMN_NAMES, self.columns, strict=False):
            if column:
                yield name, column[-1]
        for name, card in zip(CELL_NAMES, self.cells, strict=False):
            if card:
                yield name, card

    def fits_home(self, card: Card) -> bool:
        """Returns whether the card is the next that its foundation needs."""
        return self.foundations[card.suit] + 1 == card.rank

    def shape(self) -> tuple[frozenset[Column], frozenset[Card]]:
        """Returns a key that is the same whatever the order of the columns and cells."""
        return frozenset(filter(None, self.columns)), frozenset(filter(None, self.cells))
