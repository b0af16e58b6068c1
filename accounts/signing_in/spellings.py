"""Reading the words in a name, through changes of case, accents, separators and digits."""

import re
import unicodedata
from itertools import accumulate, groupby

LONGEST_WORD = 40

# A 1 passes for either of two letters.
_AS_LETTERS = [str.maketrans("0134578@$!", f"o{one}eastbasi") for one in "il"]
_STRETCHED = re.compile(r"(.)\1{2,}")


def plain(text: str) -> str:
    """Returns text in lower case, with no accents or separators."""
    return "".join(parts_of(text))


def parts_of(text: str) -> list[str]:
    """Splits text at separators, capitals and numbers: "McAdam_19" gives mc, adam and 19."""
    bare = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    parts: list[str] = []
    for kind, chars in groupby(bare, _kind_of):
        if kind:
            run = "".join(chars)
            shape = "".join("A" if char.isupper() else "a" for char in run)
            pieces = re.finditer("A+(?!a)|A?a+", shape)
            parts += (run[piece.start() : piece.end()].casefold() for piece in pieces)
    return parts


def readings(text: str) -> set[str]:
    """Returns what plain text may stand for: "h3lllo" gives hello among others."""
    found = {text}
    if any(map(str.isalpha, text)):  # a number alone is only a number
        found |= {text.translate(table) for table in _AS_LETTERS}
    return found | {_STRETCHED.sub(kept, each) for each in found for kept in (r"\1", r"\1\1")}


def words_in(name: str) -> set[str]:
    """Returns every reading of each run of a name's parts, so that none is half of a word."""
    parts = parts_of(name)
    runs = {run for start in range(len(parts)) for run in accumulate(parts[start:])}
    # One character can stand for a whole phrase, so a short name can have very many runs.
    return set().union(*(readings(run) for run in runs if len(run) <= LONGEST_WORD))


def _kind_of(char: str) -> str:
    """Returns what sort of part a character belongs in, or "" for a separator."""
    if char.isdigit():
        return "number"
    if unicodedata.category(char)[0] in "LM":
        return "word"
    return "sign" if char in "@$!" else ""
