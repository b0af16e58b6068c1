"""Names in any script: the forms in which they are compared, and which letters go together.

Unicode's tables are read only for a name that is not ASCII. Accounts store `folded` and `look`, so
a change to either needs a migration.
"""

import re
import unicodedata
from functools import cache

from accounts.refusals import InvisibleInName, MisplacedMark, MixedAlphabets, WrongDirection

_JAPANESE = {"HAN", "HIRAGANA", "KATAKANA"}
_LONG_VOWEL = "\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}"  # Unicode gives it no script
_MIDDLE_DOT = "\N{KATAKANA MIDDLE DOT}"  # the RFC allows it only in a Japanese name
_DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"
_MOST_MARKS = 4  # on one letter
# Unicode also has "rn" for "m", but Arnie is not Amie.
_ASCII_ALIKE = str.maketrans("I10", "llo")


def normal(name: str) -> str:
    """Returns a name as it is stored, however its accents and widths were typed."""
    return unicodedata.normalize("NFKC", name)


def folded(name: str) -> str:
    """Returns what a name has in common with itself in any case. Turkish's four i's are one."""
    lower = normal(name).casefold().replace(_DOTLESS_I, "i")
    return normal(re.sub("i\N{COMBINING DOT ABOVE}+", "i", lower))


def look(name: str) -> str:
    """Returns what names that look alike have in common. Accents count, and case does not.

    L is kept apart from l, which stands for I too, since Lan is not Ian.
    """
    return "L".join(map(folded, undisguised(name).translate(_ASCII_ALIKE).split("L")))


def undisguised(name: str) -> str:
    """Replaces each letter by the usual one of those that look like it, in ASCII if it can."""
    if name.isascii():
        return name
    return normal(unicodedata.normalize("NFKD", name).translate(_usual_letters()))


def are_alike(one: str, other: str) -> bool:
    return folded(one) == folded(other) or look(one) == look(other)


def require_visible(name: str) -> None:
    if any(unicodedata.category(char) == "Cf" for char in name):
        raise InvisibleInName


def is_spelt_with(name: str, signs: str) -> bool:
    """Says whether a name has only `signs`, and the letters and digits that RFC 8264 allows."""
    rest = [char for char in name if char not in signs]
    if all(char.isascii() for char in rest):
        return all(map(str.isalnum, rest))
    from precis_i18n import get_profile

    try:
        get_profile("IdentifierClass").enforce("".join(rest))
    except UnicodeError:
        return False
    return all(unicodedata.category(char)[0] in "LMN" or char == _MIDDLE_DOT for char in rest)


def require_one_script(name: str) -> None:
    """Refuses a mixture of scripts, and marks that are on no letter or are piled up."""
    if name.isascii():
        return
    from confusable_homoglyphs.categories import alias

    found = {"KATAKANA" if char == _LONG_VOWEL else alias(char) for char in name}
    found -= {"COMMON", "INHERITED"}
    if len(found) > 1 and not found <= _JAPANESE:
        raise MixedAlphabets
    kinds = "".join(unicodedata.category(char)[0] for char in name)
    if re.search(f"(?<![LM])M|M{{{_MOST_MARKS + 1}}}", kinds):
        raise MisplacedMark


def require_one_direction(name: str) -> None:
    """Refuses a right-to-left name whose ends a sentence would rearrange, by RFC 5893's rule."""
    if name.isascii():
        return
    from precis_i18n import get_profile

    try:
        get_profile("UsernameCasePreserved").enforce(name)
    except UnicodeError:
        raise WrongDirection from None


@cache
def _usual_letters() -> dict[int, str]:
    """Returns a table for `str.translate`, from Unicode's list of confusable characters."""
    from confusable_homoglyphs.utils import load

    # The package lists each pair both ways round. The usual one is in the most pairs.
    alike = {
        text.strip("\N{LEFT-TO-RIGHT MARK}"): [
            other["c"].strip("\N{LEFT-TO-RIGHT MARK}") for other in others
        ]
        for text, others in load("confusables.json").items()
    }
    capitals = _small_capitals()
    table = {}
    for char, others in alike.items():
        if len(char) == 1 and not char.isascii():
            usual = min(char, *others, key=lambda text: (-len(alike[text]), text))
            usual = {"rn": "m", "l": "I" if char.isupper() else "l"}.get(usual, usual)
            table[ord(char)] = usual.translate(capitals)
    return table | capitals


def _small_capitals() -> dict[int, str]:
    """Returns a table from what look like small capitals, which Unicode's list leaves apart."""
    return {
        ord(unicodedata.lookup(f"LATIN LETTER SMALL CAPITAL {letter}")): letter
        for letter in "abcdefghijklmnopqrstuvwyz"  # there is no x
    } | {ord("\N{LATIN SMALL LETTER KRA}"): "k", ord("\N{LATIN SMALL LETTER TURNED W}"): "m"}
