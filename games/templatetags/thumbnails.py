"""A game in a list is a small picture of its board: each card's place and colour, but no rank."""

from collections.abc import Iterator
from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from accounts.visitors import Visitor
from games.access.listings import may_be_pictured
from games.engine.position import Position
from games.models import Game
from games.templatetags.card_diagrams import Pile, piles_of

register = template.Library()

_SIDE, _MARGIN, _CARD_HEIGHT, _COLUMNS_TOP, _WIDEST_FAN = 96, 4, 14, 24, 7


@register.simple_tag(takes_context=True)
def game_thumbnail(context: template.Context, game: Game, now: Position | None = None) -> str:
    """Draws a game's deal, or `now`; or a card's back, if the viewer may not see it yet.

    Select the game with its layout, embargo and result.
    """
    is_shown = may_be_pictured(Visitor.of(context["request"]), game)
    return thumbnail((now or game.layout.position) if is_shown else None)


@register.simple_tag
@lru_cache(maxsize=512)
def thumbnail(position: Position | None = None) -> str:
    """Draws a position, or with none a card's back."""
    if not position:
        return render_to_string("parts/thumbnail.html")
    piles = piles_of(position)
    pitch = (_SIDE - 2 * _MARGIN) / (1 + max(pile.place for pile in piles))
    room = _SIDE - _COLUMNS_TOP - _CARD_HEIGHT - _MARGIN
    fan = min(_WIDEST_FAN, room / max(1, *(len(pile.cards) - 1 for pile in piles)))
    paths = dict.fromkeys(("places", "cards", "edges", "red", "black"), "")
    for pile in piles:
        for name, path in _drawn(pile, pitch, fan):
            paths[name] += path
    return render_to_string("parts/thumbnail.html", paths)


def _drawn(pile: Pile, pitch: float, fan: float) -> Iterator[tuple[str, str]]:
    """Yields the SVG path segments of a pile, each after the name of the path that it joins."""
    left, width = _MARGIN + pile.place * pitch + 1, pitch - 2
    top = _COLUMNS_TOP if pile.is_column else _MARGIN + 1
    height = _CARD_HEIGHT + fan * max(0, len(pile.cards) - 1)
    outline = f"M{left:.3g} {top}h{width:.3g}v{height:.3g}h-{width:.3g}z"
    yield ("cards" if pile.cards else "places"), outline
    for depth, card in enumerate(pile.cards):
        edge = top + depth * fan
        if depth:
            yield "edges", f"M{left:.3g} {edge:.3g}h{width:.3g}"
        showing = _CARD_HEIGHT if card == pile.cards[-1] else fan
        yield (
            ("red" if card.is_red else "black"),
            f"M{left + width / 2:.3g} {edge + showing / 2:.3g}h0",
        )
