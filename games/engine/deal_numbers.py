"""From an opening layout back to its deal number, without trying all 2^33.

A draw is taken from bit 16 of the generator upwards, and bits carry only upwards. So whether each
draw is odd follows from the number's low 17 bits, and the 17th only flips every answer. A draw
from an even count of cards shows whether it was odd, which leaves few numbers to try.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product, zip_longest

from games.engine.cards import DECK, Card
from games.engine.deals import LAST_DEAL, advance, draw, numbered_deal
from games.engine.likeness import with_suits_exchanged
from games.engine.position import Column, Position

_LOW_BITS = 2**16
_EVEN_DRAWS = len(DECK) // 2


def number_of(opening: Position) -> int | None:
    """Returns the number of the deal with this opening, or None. It takes a second or two.

    The deal is also found with columns of one height reordered, or with suits exchanged.
    """
    variant, by_pattern = opening.variant, defaultdict(list)
    for low in range(_LOW_BITS):
        by_pattern[_pattern(list(_even_draws(low)))].append(low)
    for columns in _arrangements(opening):
        picks = _picks([card for row in zip_longest(*columns) for card in row if card])
        for low in by_pattern.get(_pattern(picks[::2]), ()):
            for number in range(low or _LOW_BITS, LAST_DEAL + 1, _LOW_BITS):
                if (
                    _starts_with(number, picks[:6])
                    and numbered_deal(number, variant).columns == columns
                ):
                    return number
    return None


def _arrangements(opening: Position) -> Iterator[tuple[Column, ...]]:
    """Yields the columns in every order and exchange of suits that a deal could have."""
    taller = len(DECK) % len(opening.columns)
    for columns in with_suits_exchanged(opening):
        for tall, short in product(permutations(columns[:taller]), permutations(columns[taller:])):
            yield tall + short


def _picks(dealt: list[Card]) -> list[int]:
    """Returns where in the shrinking deck each card was taken from."""
    deck, picks = list(DECK), []
    for card in dealt:
        picks.append(deck.index(card))
        deck[picks[-1]] = deck[-1]
        deck.pop()
    return picks


def _even_draws(state: int) -> Iterator[int]:
    """Yields the generator's draws that are made from an even count of cards."""
    for _ in range(_EVEN_DRAWS):
        state = advance(state)
        yield state >> 16
        state = advance(state)


def _pattern(draws: Sequence[int]) -> bytes:
    """Returns a byte for each draw: 1 if it differs from the first in being odd."""
    return bytes((drawn ^ draws[0]) & 1 for drawn in draws)


def _starts_with(number: int, picks: list[int]) -> bool:
    """Returns whether the deal's first cards are taken from these places in the deck."""
    state = number
    for dealt, pick in enumerate(picks):
        state = advance(state)
        if draw(number, state >> 16) % (len(DECK) - dealt) != pick:
            return False
    return True
