"""Small drawings of cards, for pages that explain. The page must include the deck's shapes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string

from games.engine.cards import SUITS, Card
from games.engine.position import Position

register = template.Library()

_FAN, _CARD_HEIGHT, _PITCH, _COLUMNS_TOP = 24, 56, 46, 68
_FOUNDATION_ORDER = "HCDS"  # as on the table


@register.simple_tag
@lru_cache(maxsize=32)
def board_picture(position: Position, label: str, marked: str = "") -> str:
    """A whole board. `marked` names cards to pick out, as in "8S 7H"."""
    width = max(len(position.columns), len(position.cells) + len(SUITS))
    piles = [_pile([card] if card else [], place, 0) for place, card in enumerate(position.cells)]
    for place, letter in enumerate(_FOUNDATION_ORDER, width - len(SUITS)):
        rank = position.foundations[suit := SUITS.index(letter)]
        piles.append(_pile([Card(rank, suit)] if rank else [], place, 0) | {"emblem": letter})
    piles += [_pile(column, place, _COLUMNS_TOP) for place, column in enumerate(position.columns)]
    context = {
        "piles": piles,
        "width": width * _PITCH,
        "height": _COLUMNS_TOP + _FAN * (max(map(len, position.columns)) - 1) + _CARD_HEIGHT + 4,
        "label": label,
        "marked": marked.split(),
    }
    return render_to_string("parts/board_picture.html", context)


def _pile(cards: Sequence[Card], place: int, top: int) -> dict[str, Any]:
    fanned = [(str(card), card.is_red, depth * _FAN) for depth, card in enumerate(cards)]
    return {"cards": fanned, "x": place * _PITCH, "y": top}
