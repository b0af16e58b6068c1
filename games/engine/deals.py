"""Opening layouts: Microsoft's and FreeCell Pro's numbered deals, and shuffles of a secret seed."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence

from games.engine.cards import DECK, Card
from games.engine.errors import NoSuchDeal
from games.engine.position import Position
from games.engine.variants import STANDARD, Variant

FIRST_DEAL = 1
LAST_DEAL = 2**33 - 1


def check_deal_number(number: int) -> int:
    """Returns the number, or raises `NoSuchDeal` if it is out of range."""
    if not FIRST_DEAL <= number <= LAST_DEAL:
        raise NoSuchDeal(first=FIRST_DEAL, last=LAST_DEAL)
    return number


def parse_deal_number(text: str) -> int:
    """Reads "617", "#617" or "11,982"; and "11.982" or "11 982", as other countries write it."""
    digits = unicodedata.normalize("NFKC", text).strip().removeprefix("#").replace(",", "")
    if re.fullmatch(r"[0-9]{1,3}([.\s][0-9]{3})+", digits):
        digits = re.sub("[^0-9]", "", digits)
    if not re.fullmatch("[0-9]{1,20}", digits):
        raise NoSuchDeal(first=FIRST_DEAL, last=LAST_DEAL)
    return check_deal_number(int(digits))


def numbered_deal(number: int, variant: Variant = STANDARD) -> Position:
    """Returns the opening of a numbered deal. Its shuffle is the same in every variant."""
    check_deal_number(number)
    deck, dealt = list(DECK), []
    state = number % 2**32
    while deck:
        state = advance(state)
        index = draw(number, state >> 16) % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return lay_out(dealt, variant)


def seeded_deal(seed: bytes, variant: Variant = STANDARD) -> Position:
    """Returns a uniform shuffle that only `seed` predicts, the same on any Python."""
    shuffled = sorted(DECK, key=lambda card: hashlib.sha256(seed + bytes(card)).digest())
    return lay_out(shuffled, variant)


def advance(state: int) -> int:
    """Returns the next state of Microsoft's random number generator."""
    return (214013 * state + 2531011) % 2**32


def draw(number: int, bits: int) -> int:
    """Returns the random value that deal `number` takes from the generator's upper bits.

    FreeCell Pro extends Microsoft's 31-bit range by reading them in two more ways.
    """
    if number < 2**31:
        return bits & 0x7FFF
    if number < 2**32:
        return bits | 0x8000
    return bits + 1


def lay_out(cards: Sequence[Card], variant: Variant) -> Position:
    """Deals the cards into columns, a row at a time from the left."""
    columns = tuple(tuple(cards[index :: variant.columns]) for index in range(variant.columns))
    return Position(columns, (None,) * variant.cells)


def dealt_heights(columns: int) -> list[int]:
    """Returns how many cards a deal puts in each column."""
    return [len(DECK[index::columns]) for index in range(columns)]
