"""Variants as players are shown them: a small picture, a name and a plain line."""

from functools import cache
from typing import NamedTuple

from django import template
from django.template.defaultfilters import pluralize

from games.engine.cards import SUITS
from games.engine.deals import dealt_heights
from games.engine.variants import OFFERED, STANDARD, Variant, parse_variant

register = template.Library()

# What each is like, and how many of its deals cannot be won. docs/solver.md has the figures.
_CHARACTER = {
    "8x4": ("the classic game, as in the daily", ""),
    "8x6": ("gentle, with room for mistakes; a good way to learn", ""),
    "8x3": ("a little harder", "one deal in 160"),
    "8x2": ("hard", "one deal in five"),
    "8x1": ("very hard", "four deals in five"),
    "7x4": ("a little harder", "one deal in 90"),
    "6x4": ("very hard", "two deals in five"),
    "9x2": ("a little harder", "one deal in 70"),
    "10x1": ("tight", "one deal in 20"),
}
# Of the picture, in pixels.
_WIDTH, _PITCH, _CARD_WIDTH, _CARD_HEIGHT, _FAN = 66, 6, 4, 6, 3


class Shown(NamedTuple):
    code: str
    name: str
    character: str
    lost: str
    is_offered: bool
    # SVG paths
    cells: str
    foundations: str
    columns: str


@register.filter
@cache
def shown(code: str | Variant) -> Shown:
    """Returns a variant's name, description and picture."""
    variant = parse_variant(str(code))
    character, lost = _CHARACTER.get(str(variant), ("", ""))
    top_row = _cards([_CARD_HEIGHT] * (variant.cells + len(SUITS)), top=2)
    heights = [_FAN * cards for cards in dealt_heights(variant.columns)]
    cells, foundations = top_row[: variant.cells], top_row[variant.cells :]
    paths = map("".join, (cells, foundations, _cards(heights, top=_CARD_HEIGHT + 5)))
    return Shown(str(variant), _name(variant), character, lost, variant in OFFERED, *paths)


@register.simple_tag
def offered_variants() -> list[Shown]:
    return list(map(shown, OFFERED))


def _name(variant: Variant) -> str:
    columns = f"{variant.columns} columns"
    cells = f"{variant.cells or 'no'} free cell{pluralize(variant.cells)}"
    if variant.columns == STANDARD.columns:
        return cells.capitalize()
    return columns if variant.cells == STANDARD.cells else f"{columns}, {cells}"


def _cards(heights: list[int], top: int) -> list[str]:
    """Returns SVG paths for piles of these heights, side by side in the middle."""
    left = (_WIDTH - _PITCH * len(heights) + _PITCH - _CARD_WIDTH) // 2
    return [
        f"M{left + _PITCH * index} {top}h{_CARD_WIDTH}v{height}h-{_CARD_WIDTH}z"
        for index, height in enumerate(heights)
    ]
