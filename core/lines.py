"""Whether what someone typed can stand as a name, in any script."""

import unicodedata

# These would turn round the text that follows the name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


def has_controls(text: str) -> bool:
    """Says whether text has a control code or a line break.

    Unlike `str.isprintable`, it lets in the joiners of emoji and Persian, and every space.
    """
    return any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        for char in text
    )


def looks_blank(text: str) -> bool:
    """Says whether text has no character that can be seen."""
    return not any(unicodedata.category(char)[0] in "LNPS" for char in set(text) - _BLANK_LETTERS)
