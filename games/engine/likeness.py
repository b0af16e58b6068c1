"""Recognising a deal in a position that has been played on, or disguised."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from games.engine.cards import CLUBS, DECK, DIAMONDS, HEARTS, SPADES, Card
from games.engine.position import Column, Position

# Cards that lie on the same card in both. Two unrelated deals have about one.
ALIKE_FROM = 10
# Cards out of sequence, all of which lie as in the deal. It recognises a game that is far along.
REMNANT_FROM = 4

_INDEX = {card: index for index, card in enumerate(DECK)}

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
        forms = [list(_pairs_in(columns)) for columns in with_suits_exchanged(position)]
        self._forms = list(map(_mask_of, forms))
        # Play never puts a card out of sequence, so in any position of a deal these are its own.
        remnants = [[(low, top) for low, top in pairs if not top.fits_on(low)] for pairs in forms]
        self._remnants = [_mask_of(pairs) for pairs in remnants if len(pairs) >= REMNANT_FROM]

    def is_found_in(self, other: Position) -> bool:
        return self.is_found_among([fingerprint(other)])

    def is_found_among(self, fingerprints: Collection[int]) -> bool:
        """Whether one of them shares many of its pairs, or has all its pairs out of sequence."""
        shared = ((form & other).bit_count() for form in self._forms for other in fingerprints)
        missing = (part & other != part for part in self._remnants for other in fingerprints)
        return max(shared, default=0) >= ALIKE_FROM or not all(missing)


def fingerprint(position: Position) -> int:
    """Returns a number with a bit set for each card and the card that it lies on."""
    return _mask_of(_pairs_in(position.columns))


def _pairs_in(columns: tuple[Column, ...]) -> Iterator[tuple[Card, Card]]:
    return (pair for column in columns for pair in pairwise(column))


def _mask_of(pairs: Iterable[tuple[Card, Card]]) -> int:
    return sum(1 << (_INDEX[lower] * len(DECK) + _INDEX[upper]) for lower, upper in pairs)
