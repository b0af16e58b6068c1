"""Recognising a deal in a position that has been played on, or disguised."""

from itertools import pairwise

from games.engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card
from games.engine.position import Column, Position

# Cards that lie on the same card in both. Two unrelated deals have about one.
ALIKE_FROM = 10

# What each suit becomes. Any exchange that keeps the colours apart gives the same game.
_EXCHANGES = [
    dict(zip((CLUBS, SPADES, DIAMONDS, HEARTS), (*black, *red), strict=True))
    for one in [(CLUBS, SPADES), (SPADES, CLUBS)]
    for other in [(DIAMONDS, HEARTS), (HEARTS, DIAMONDS)]
    for black, red in [(one, other), (other, one)]
]


def with_suits_exchanged(position: Position) -> list[tuple[Column, ...]]:
    """The columns as they are, and in the seven other ways that play the same."""
    return [
        tuple(
            tuple(Card(card.rank, suits[card.suit]) for card in column)
            for column in position.columns
        )
        for suits in _EXCHANGES
    ]


class Likeness:
    """One position, ready to be compared with many."""

    def __init__(self, position: Position) -> None:
        self._forms = [_pairs_in(columns) for columns in with_suits_exchanged(position)]

    def is_found_in(self, other: Position) -> bool:
        pairs = _pairs_in(other.columns)
        return any(len(pairs & form) >= ALIKE_FROM for form in self._forms)


def _pairs_in(columns: tuple[Column, ...]) -> set[tuple[Card, Card]]:
    return {pair for column in columns for pair in pairwise(column)}
