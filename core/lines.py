"""Whether what someone typed can stand as a name, in any script."""

import unicodedata

# These would turn round the text that follows the name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


def has_controls(text: str) -> bool:
    """Unlike `str.isprintable`, it lets in the joiners of emoji and Persian, and every space."""
    return any(
        unicodedata.category(it) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(it) in _DIRECTION_CONTROLS
        for it in text
    )


def looks_blank(text: str) -> bool:
    return not any(unicodedata.category(it)[0] in "LNPS" for it in set(text) - _BLANK_LETTERS)
