"""Which words are moves, in a text about one variant."""

import re
from functools import cache

from games.engine.moves import Move, parse_move
from games.engine.piles import COLUMN_NAMES
from games.engine.variants import STANDARD, Variant

_TENTH = COLUMN_NAMES[9]
_WITH_A_TEN = re.compile(r"(?:10(?P<target>[1-9a-h])|(?P<source>[1-9a-g])10)(?P<count>v.)?")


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
