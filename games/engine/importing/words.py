"""The ways in which people write a card, and a move in one variant."""

import re
from functools import cache

from games.engine.cards import DECK, RANKS, SUITS, Card
from games.engine.moves import Move, parse_move
from games.engine.piles import COLUMN_NAMES
from games.engine.variants import STANDARD, Variant

SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
OTHER_COURT_LETTERS = "BDVR"  # Bube and Dame in German; valet, dame and roi in French
CARD_CHARACTERS = "\U0001f0a0-\U0001f0ff"  # Unicode's playing cards, as a range in a pattern

_TO_ENGLISH = str.maketrans(SUIT_SYMBOLS + OTHER_COURT_LETTERS, SUITS * 2 + "JQJK")
_CHARACTER_BEFORE_THE_ACE = (0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0)  # by suit
_JACK = RANKS.index("J") + 1
_WITH_A_SYMBOL = re.compile(
    rf"\w{{1,2}}[{SUIT_SYMBOLS}]|[{SUIT_SYMBOLS}]\w{{1,2}}|[{CARD_CHARACTERS}]"
)
_TENTH = COLUMN_NAMES[9]
_WITH_A_TEN = re.compile(r"(?:10(?P<target>[1-9a-h])|(?P<source>[1-9a-g])10)(?P<count>v.)?")


def parse_card(word: str) -> Card | None:
    """Reads TD, 10d, 10♦, D10 or 🃊. No letter is both a rank and a suit, so either may be first."""
    return _CARD_BY_SPELLING.get(in_letters(word).rstrip(".").replace("10", "T"))


def looks_like_a_card(word: str) -> bool:
    """Returns whether the word is a card, or is meant as one, like the Dutch King H♦."""
    return bool(parse_card(word) or _WITH_A_SYMBOL.fullmatch(word))


def in_letters(word: str) -> str:
    """Returns the word in capitals, with English letters for a suit's symbol and its rank.

    Only beside a symbol is D the Queen. Without one it is diamonds.
    """
    has_symbol = any(symbol in word for symbol in SUIT_SYMBOLS)
    return word.upper().translate(_TO_ENGLISH) if has_symbol else word.upper()


def _character(card: Card) -> str:
    """Returns the card's own character in Unicode."""
    # Unicode has a Knight between the Jack and the Queen.
    return chr(_CHARACTER_BEFORE_THE_ACE[card.suit] + card.rank + (card.rank > _JACK))


_CARD_BY_SPELLING = {
    spelling: card for card in DECK for spelling in (str(card), str(card)[::-1], _character(card))
}


def looks_like_a_move(word: str, variant: Variant) -> bool:
    """Returns whether a word is a move, and not a title, a number or a card.

    Only this variant's piles count, and those of the standard game, so that a move to a missing one
    is refused by name.
    """
    return _moves_of(variant).fullmatch(respelt(word, variant)) is not None


def parse_written(word: str, variant: Variant) -> Move:
    """Reads a move in either letter case, and in either spelling of the tenth column."""
    return parse_move(respelt(word.lower(), variant))


def respelt(word: str, variant: Variant) -> str:
    """Returns the word with fc-solve's 10 for the tenth column as the engine writes it."""
    match = _WITH_A_TEN.fullmatch(word) if _TENTH in variant.column_names else None
    if match:
        return (match["source"] or _TENTH) + (match["target"] or _TENTH) + (match["count"] or "")
    return word


@cache
def _moves_of(variant: Variant) -> re.Pattern[str]:
    piles = "".join(known.column_names + known.cell_names for known in (variant, STANDARD))
    return re.compile(f"[{piles}][{piles}h](?:v[1-9a-d])?")
