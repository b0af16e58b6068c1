"""Cards and piles as a player says them, in the reader's language.

A sentence picks a card's form, as in `{card:the}`; docs/translating.md lists the forms.
`static/js/rules/names.js` has the same messages.
"""

from core.words import Noun, pgettext
from games.engine.cards import RANKS, Card
from games.engine.piles import COLUMN_NAMES, HOME


def suit_name(suit: int) -> str:
    return (
        pgettext("suit", "clubs"),
        pgettext("suit", "diamonds"),
        pgettext("suit", "hearts"),
        pgettext("suit", "spades"),
    )[suit]


def card_name(card: Card) -> Noun:
    """Returns a card's name, such as "7 of hearts"."""
    values = {"rank": card.rank, "suit": suit_name(card.suit)}
    name, the, accusative, dative, genitive = (
        form.format_map(values) for form in _forms(RANKS[card.rank - 1])
    )
    return Noun(name, the, accusative=accusative, dative=dative, genitive=genitive)


def pile_name(name: str) -> Noun:
    """Returns a pile's name, such as "column 3" for "3". Inside a sentence, use `{pile:the}`."""
    if name == HOME:
        return Noun(pgettext("pile", "foundation"), pgettext("pile:the", "a foundation"))
    if name in COLUMN_NAMES:
        forms = pgettext("pile", "column {name}"), pgettext("pile:the", "column {name}")
        name = str(COLUMN_NAMES.index(name) + 1)
    else:
        forms = pgettext("pile", "free cell {name}"), pgettext("pile:the", "free cell {name}")
    return Noun(*(form.format(name=name) for form in forms))


def _forms(rank: str) -> tuple[str, str, str, str, str]:
    match rank:
        case "A":
            return (
                pgettext("card", "Ace of {suit}"),
                pgettext("card:the", "the Ace of {suit}"),
                pgettext("card:accusative", "the Ace of {suit}"),
                pgettext("card:dative", "the Ace of {suit}"),
                pgettext("card:genitive", "the Ace of {suit}"),
            )
        case "J":
            return (
                pgettext("card", "Jack of {suit}"),
                pgettext("card:the", "the Jack of {suit}"),
                pgettext("card:accusative", "the Jack of {suit}"),
                pgettext("card:dative", "the Jack of {suit}"),
                pgettext("card:genitive", "the Jack of {suit}"),
            )
        case "Q":
            return (
                pgettext("card", "Queen of {suit}"),
                pgettext("card:the", "the Queen of {suit}"),
                pgettext("card:accusative", "the Queen of {suit}"),
                pgettext("card:dative", "the Queen of {suit}"),
                pgettext("card:genitive", "the Queen of {suit}"),
            )
        case "K":
            return (
                pgettext("card", "King of {suit}"),
                pgettext("card:the", "the King of {suit}"),
                pgettext("card:accusative", "the King of {suit}"),
                pgettext("card:dative", "the King of {suit}"),
                pgettext("card:genitive", "the King of {suit}"),
            )
        case _:
            return (
                pgettext("card", "{rank} of {suit}"),
                pgettext("card:the", "the {rank} of {suit}"),
                pgettext("card:accusative", "the {rank} of {suit}"),
                pgettext("card:dative", "the {rank} of {suit}"),
                pgettext("card:genitive", "the {rank} of {suit}"),
            )
