"""Which names the pictures' fonts can write."""

import re
import unicodedata

# Latin, Greek, Cyrillic and common punctuation. A test holds the fonts to it.
WRITABLE = re.compile(
    "[ -~\xa1-\xac\xae-\u024f\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u0486"
    "\u048a-\u04ff\u1e00-\u1e9b\u1ea0-\u1ef9\u2013\u2014\u2018-\u201e\u2026\u20ac"
    "\u2660\u2663\u2665\u2666]"
)


def drawable(name: str, instead: str) -> str:
    """Returns `name` without what the fonts lack, or `instead` if that would lose a letter."""
    name = unicodedata.normalize("NFC", name)
    if any(letter.isalnum() and not WRITABLE.match(letter) for letter in name):
        return instead
    return " ".join("".join(WRITABLE.findall(name)).split()) or instead
