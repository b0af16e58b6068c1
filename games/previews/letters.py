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
    """Without its emoji, or `instead` if it would lose a letter. The tags still hold all of it."""
    name = unicodedata.normalize("NFC", name)
    if any(it.isalnum() and not WRITABLE.match(it) for it in name):
        return instead
    return " ".join("".join(WRITABLE.findall(name)).split()) or instead
