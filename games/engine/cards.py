"""Cards and the deck."""

from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

_IS_RED = (False, True, True, False)


class Card(NamedTuple):
    rank: int  # ACE to KING
    suit: int  # an index into SUITS

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + SUITS[self.suit]

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def is_red(self) -> bool:
        return _IS_RED[self.suit]

    def fits_on(self, other: "Card") -> bool:
        """Returns whether this card may lie on `other` in a column."""
        return self.rank + 1 == other.rank and _IS_RED[self.suit] != _IS_RED[other.suit]


# The order of a fresh deck, which the numbered deals depend on: AC AD AH AS 2C ... KS.
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in range(len(SUITS)))
CARD_BY_CODE = {str(card): card for card in DECK}
