"""Which characters the pictures' fonts have. A test holds the fonts to it."""

import re
import unicodedata
from itertools import groupby

# Latin, Greek, Cyrillic and common punctuation.
_WESTERN = re.compile(
    "[ -~\xa0-\xac\xae-\u024f\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u0486"
    "\u048a-\u04ff\u1e00-\u1e9b\u1ea0-\u1ef9\u2013\u2014\u2018-\u201e\u2026\u20ac"
    "\u2660\u2663\u2665\u2666]"
)
_JAPANESE = re.compile("[\u3001-\u9fff\uf900-\uff9f]")
_HANGUL = re.compile("[\uac00-\ud7a3]")


def is_east_asian(char: str) -> bool:
    """Says whether the East Asian font has it. Two older encodings list what is in common use."""
    if _HANGUL.match(char):
        return len(char.encode("euc_kr")) == 2
    return bool(_JAPANESE.match(char)) and len(char.encode("cp932", "ignore")) == 2


def is_writable(char: str) -> bool:
    return bool(_WESTERN.match(char)) or is_east_asian(char)


def legible(text: str) -> str:
    """Returns a sentence with an ellipsis for each run of letters that the fonts lack."""
    runs = ((can, "".join(run)) for can, run in groupby(composed(text), is_writable))
    return "".join(run if can else "…" * any(map(str.isalnum, run)) for can, run in runs)


def composed(text: str) -> str:
    """Returns text in its usual characters. French's narrow space stays one that does not break."""
    text = unicodedata.normalize("NFC", text).replace("\N{NARROW NO-BREAK SPACE}", "\xa0")
    usual = (char if is_writable(char) else unicodedata.normalize("NFKC", char) for char in text)
    return unicodedata.normalize("NFC", "".join(usual))
