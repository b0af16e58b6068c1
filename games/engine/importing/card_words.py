"""The ways in which people write a card."""

import re

from games.engine.cards import DECK, RANKS, SUITS, Card

SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
CARD_CHARACTERS = "\U0001f0a0-\U0001f0ff"  # Unicode's playing cards, as a range in a pattern

_SUIT_LETTERS = str.maketrans(SUIT_SYMBOLS, SUITS * 2)
_CHARACTER_BEFORE_THE_ACE = (0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0)  # by suit
_JACK = RANKS.index("J") + 1
_WITH_A_SYMBOL = re.compile(
    rf"\w{{1,2}}[{SUIT_SYMBOLS}]|[{SUIT_SYMBOLS}]\w{{1,2}}|[{CARD_CHARACTERS}]"
)


def parse_card(word: str) -> Card | None:
    """Reads TD, 10d, 10♦, D10 or 🃊. No letter is both a rank and a suit, so either may be first."""
    return _CARD_BY_SPELLING.get(in_letters(word).rstrip(".").replace("10", "T"))


def looks_like_a_card(word: str) -> bool:
    """Returns whether the word is a card, or is meant as one, like the German Jack B♦."""
    return bool(parse_card(word) or _WITH_A_SYMBOL.fullmatch(word))


def in_letters(word: str) -> str:
    """Returns the word in capitals, with a letter for each suit's symbol."""
    return word.upper().translate(_SUIT_LETTERS)


def _character(card: Card) -> str:
    """Returns the card's own character in Unicode."""
    # Unicode has a Knight between the Jack and the Queen.
    return chr(_CHARACTER_BEFORE_THE_ACE[card.suit] + card.rank + (card.rank > _JACK))


_CARD_BY_SPELLING = {
    spelling: card for card in DECK for spelling in (str(card), str(card)[::-1], _character(card))
}
