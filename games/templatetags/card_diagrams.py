"""Small drawings of cards, for pages that explain. The page must include the deck's shapes."""

from typing import Any

from django import template

from games.engine.cards import CARD_BY_CODE

register = template.Library()

_FAN, _CARD_HEIGHT = 24, 56


@register.inclusion_tag("parts/pile.html")
def pile(codes: str = "") -> dict[str, Any]:
    """A column such as "8S 7H", or an empty place."""
    cards = [CARD_BY_CODE[code] for code in codes.split()]
    return {
        "cards": [(str(card), card.is_red, depth * _FAN) for depth, card in enumerate(cards)],
        "height": _CARD_HEIGHT + _FAN * max(len(cards) - 1, 0) + 2,
        "label": ", ".join(card.name for card in cards) or "An empty place",
    }
