"""What a club or an event may be called: any one line that can be read."""

from core.lines import has_controls, looks_blank
from modes.clubs.models.club import LONGEST_NAME
from modes.clubs.refusals import NameTooLong, NoName, UnprintableName


def checked_name(text: str) -> str:
    """Returns a name with its spaces tidied, or refuses it."""
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise NameTooLong(most=LONGEST_NAME)
    if has_controls(name):
        raise UnprintableName
    if looks_blank(name):
        raise NoName
    return name
