"""What a club or an event may be called: any one line that can be read."""

import unicodedata

from clubs.models.club import LONGEST_NAME
from clubs.refusals import NameTooLong, NoName, UnprintableName

# These would turn round the text that follows the name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise NameTooLong(most=LONGEST_NAME)
    categories = set(map(unicodedata.category, name))
    if categories & {"Cc", "Cs"} or _DIRECTION_CONTROLS & set(map(unicodedata.bidirectional, name)):
        raise UnprintableName
    if not any(unicodedata.category(it)[0] in "LNPS" for it in set(name) - _BLANK_LETTERS):
        raise NoName
    return name
