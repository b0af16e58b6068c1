"""Variants as players are shown them: a small picture, a name and a plain line."""

from functools import cache
from typing import NamedTuple

from django import template
from django.utils.translation import get_language, gettext, gettext_noop, ngettext

from games.engine.cards import SUITS
from games.engine.deals import dealt_heights
from games.engine.variants import OFFERED, STANDARD, Variant, parse_variant

register = template.Library()

# Translators: What a variant is like, after its name and a colon.
_HARDER = gettext_noop("a little harder")
# What each is like, and how many of its deals cannot be won. docs/solver.md has the figures.
_CHARACTER = {
    # Translators: What a variant is like, after its name and a colon.
    "8x4": (gettext_noop("the classic game, as in the daily"), ""),
    "8x6": (gettext_noop("gentle, with room for mistakes; a good way to learn"), ""),
    "8x3": (_HARDER, gettext_noop("one deal in 160 cannot be won")),
    "8x2": (gettext_noop("hard"), gettext_noop("one deal in five cannot be won")),
    "8x1": (gettext_noop("very hard"), gettext_noop("four deals in five cannot be won")),
    "7x4": (_HARDER, gettext_noop("one deal in 90 cannot be won")),
    "6x4": (gettext_noop("very hard"), gettext_noop("two deals in five cannot be won")),
    "9x2": (_HARDER, gettext_noop("one deal in 70 cannot be won")),
    # Translators: What a variant is like: there is little room to move.
    "10x1": (gettext_noop("tight"), gettext_noop("one deal in 20 cannot be won")),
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
def shown(code: str | Variant) -> Shown:
    """Returns a variant's name, description and picture."""
    return _shown(str(code), get_language())


@cache
def _shown(code: str, language: str) -> Shown:
    """Words a variant in the active language, which the caller names."""
    variant = parse_variant(code)
    character, lost = map(gettext, _CHARACTER.get(str(variant), ("", "")))
    top_row = _cards([_CARD_HEIGHT] * (variant.cells + len(SUITS)), top=2)
    heights = [_FAN * cards for cards in dealt_heights(variant.columns)]
    cells, foundations = top_row[: variant.cells], top_row[variant.cells :]
    paths = map("".join, (cells, foundations, _cards(heights, top=_CARD_HEIGHT + 5)))
    return Shown(str(variant), _name(variant), character, lost, variant in OFFERED, *paths)


@register.simple_tag
def offered_variants() -> list[Shown]:
    return list(map(shown, OFFERED))


def _name(variant: Variant) -> str:
    columns, count = variant.columns, variant.cells
    if columns == STANDARD.columns:
        name = ngettext("{count} free cell", "{count} free cells", count)
        return name.format(count=count) if count else gettext("No free cells")
    # Translators: A variant's name. It has from 6 to 10 columns.
    name = ngettext(
        "{columns} columns, {count} free cell", "{columns} columns, {count} free cells", count
    )
    if count == STANDARD.cells:
        name = gettext("{columns} columns")
    elif not count:
        name = gettext("{columns} columns, no free cells")
    return name.format(columns=columns, count=count)


def _cards(heights: list[int], top: int) -> list[str]:
    """Returns SVG paths for piles of these heights, side by side in the middle."""
    left = (_WIDTH - _PITCH * len(heights) + _PITCH - _CARD_WIDTH) // 2
    return [
        f"M{left + _PITCH * index} {top}h{_CARD_WIDTH}v{height}h-{_CARD_WIDTH}z"
        for index, height in enumerate(heights)
    ]
