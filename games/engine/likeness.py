"""Recognising a deal in a position that has been played on, or disguised."""

from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

from games.engine.cards import CLUBS, DECK, DIAMONDS, HEARTS, SPADES, Card
from games.engine.position import Column, Position

# Cards that lie on the same card in both. Two unrelated deals have about one.
ALIKE_FROM = 10
# Cards out of sequence, all of which lie as in the deal. It recognises a game that is far along.
REMNANT_FROM = 4

Pair = tuple[Card, Card]  # a card, and the one that lies on it

_INDEX = {card: index for index, card in enumerate(DECK)}

# What each suit becomes. Any exchange that keeps the colours apart gives the same game.
_EXCHANGES = [
    dict(zip((CLUBS, SPADES, DIAMONDS, HEARTS), (*black, *red), strict=True))
    for one in [(CLUBS, SPADES), (SPADES, CLUBS)]
    for other in [(DIAMONDS, HEARTS), (HEARTS, DIAMONDS)]
    for black, red in [(one, other), (other, one)]
]
_EXCHANGED_INDEXES = [
    {card: _INDEX[Card(card.rank, suits[card.suit])] for card in DECK} for suits in _EXCHANGES
]


def with_suits_exchanged(position: Position) -> list[tuple[Column, ...]]:
    """Returns the columns as they are, and in the seven other ways that play the same."""
    return [
        tuple(
            tuple(Card(card.rank, suits[card.suit]) for card in column)
            for column in position.columns
        )
        for suits in _EXCHANGES
    ]


class Likeness:
    """One position, or a few of one game, ready to be compared with many."""

    def __init__(self, *positions: Position) -> None:
        pairs = [set(_pairs_in(position.columns)) for position in positions]
        self._forms = _masks_of(set().union(*pairs))
        # Play never puts a card out of sequence, so in any position of a deal these are its own.
        remnants = {
            frozenset(pair for pair in own if not pair[1].fits_on(pair[0])) for own in pairs
        }
        self.is_too_late = min(map(len, remnants)) < REMNANT_FROM  # to be sure of finding its deal
        self._remnants = [
            mask
            for remnant in remnants
            if REMNANT_FROM <= len(remnant) < ALIKE_FROM  # more are found as pairs
            for mask in _masks_of(remnant)
        ]

    def is_found_in(self, other: Position) -> bool:
        """Returns whether `other` looks like a position of the same deal."""
        return self.is_found_among([fingerprint(other)])

    def is_found_among(self, fingerprints: Collection[int]) -> bool:
        """Returns whether a fingerprint has many of its pairs, or all those out of sequence."""
        in_any_form = reduce(or_, self._forms)  # which rules most out in one step
        near = [other for other in fingerprints if (in_any_form & other).bit_count() >= ALIKE_FROM]
        if any((form & other).bit_count() >= ALIKE_FROM for form in self._forms for other in near):
            return True
        return any(part & other == part for part in self._remnants for other in fingerprints)


def fingerprint(position: Position) -> int:
    """Returns a number with a bit set for each card and the card that it lies on."""
    return _mask_of(_pairs_in(position.columns))


def _pairs_in(columns: tuple[Column, ...]) -> Iterator[Pair]:
    """Yields each card that is covered, with the card that lies on it."""
    return (pair for column in columns for pair in pairwise(column))


def _mask_of(pairs: Iterable[Pair], index: dict[Card, int] = _INDEX) -> int:
    return sum(1 << (index[lower] * len(DECK) + index[upper]) for lower, upper in pairs)


def _masks_of(pairs: Collection[Pair]) -> list[int]:
    """Returns the mask of the pairs under each exchange of suits."""
    return [_mask_of(pairs, index) for index in _EXCHANGED_INDEXES]
