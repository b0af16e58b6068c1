"""Small drawings of cards, for pages that explain. The page must include the deck's shapes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.translation import pgettext

from games.engine.cards import CARD_BY_CODE, SUITS, Card
from games.engine.position import Position

register = template.Library()

_FAN, _CARD_HEIGHT, _PITCH, _COLUMNS_TOP = 24, 56, 46, 68
_PARTING = 0.4  # of a place, at least, between the free cells and the foundations
_FEW = 3  # piles, and cards in each, that `piles_picture` has room for
_FOUNDATION_ORDER = "HCDS"  # as on the table
_USUAL_LETTERS, _DRAWN_LETTERS = "AJQK", "ABDJKQRV"


class Pile(NamedTuple):
    cards: Sequence[Card]
    place: float  # counted from the left
    is_column: bool = False
    emblem: str = ""  # a foundation's suit


@register.simple_tag
def own_letters() -> dict[str, str]:
    """Returns the language's letter for each usual one, or nothing if they are the same."""
    # Translators: The letters on the Ace, Jack, Queen and King in your language's own decks, such
    # as "A B D K" in German and "A V D R" in French. Players may switch to them. Only A, B, D, J,
    # K, Q, R and V can be drawn.
    letters = pgettext("card letters", "A J Q K").split()
    can_be_drawn = len(letters) == len(_USUAL_LETTERS) and set(letters) <= set(_DRAWN_LETTERS)
    if not can_be_drawn or letters == list(_USUAL_LETTERS):
        return {}
    return dict(zip(_USUAL_LETTERS, letters, strict=True))


def piles_of(position: Position) -> list[Pile]:
    """Returns the free cells, the foundations and the columns, each with its place."""
    width = max(len(position.columns), len(position.cells) + _PARTING + len(SUITS))
    piles = [Pile([card] if card else [], place) for place, card in enumerate(position.cells)]
    for place, letter in enumerate(_FOUNDATION_ORDER, -len(SUITS)):
        suit = SUITS.index(letter)
        rank = position.foundations[suit]
        piles.append(Pile([Card(rank, suit)] if rank else [], width + place, emblem=letter))
    margin, columns = (width - len(position.columns)) / 2, enumerate(position.columns)
    return piles + [Pile(cards, margin + place, is_column=True) for place, cards in columns]


@register.simple_tag
@lru_cache(maxsize=32)
def board_picture(position: Position, label: str, marked: str = "") -> str:
    """Draws a whole board. `marked` names cards to pick out, as in "8S 7H"."""
    piles = piles_of(position)
    context = {
        "piles": [_fanned(pile) for pile in piles],
        "width": round((1 + max(pile.place for pile in piles)) * _PITCH),
        "height": _COLUMNS_TOP + _FAN * (max(map(len, position.columns)) - 1) + _CARD_HEIGHT + 4,
        "label": label,
        "marked": marked.split(),
    }
    return render_to_string("parts/board_picture.html", context)


@register.simple_tag
@lru_cache(maxsize=8)
def piles_picture(codes: str, label: str, marked: str = "") -> str:
    """Draws up to three piles of three cards, in the middle of a frame that is always one size.

    Commas part the piles, so "9S 8H, , AH" has an empty one in the middle.
    """
    piles = [[CARD_BY_CODE[code] for code in pile.split()] for pile in codes.split(",")]
    margin, top = (_FEW - len(piles)) / 2, _FAN * (_FEW - max(map(len, piles))) // 2
    context = {
        "piles": [
            _fanned(Pile(cards, margin + place)) | {"y": top} for place, cards in enumerate(piles)
        ],
        "width": _FEW * _PITCH,
        "height": _FAN * (_FEW - 1) + _CARD_HEIGHT + 4,
        "label": label,
        "marked": marked.split(),
    }
    return render_to_string("parts/board_picture.html", context)


def _fanned(pile: Pile) -> dict[str, Any]:
    """Returns where the template draws a pile, and each of its cards."""
    return {
        "cards": [(str(card), card.is_red, depth * _FAN) for depth, card in enumerate(pile.cards)],
        "x": round(pile.place * _PITCH),
        "y": _COLUMNS_TOP if pile.is_column else 0,
        "emblem": pile.emblem,
    }
