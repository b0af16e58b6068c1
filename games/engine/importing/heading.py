"""The line that gives a deal by its number."""

import re

from games.engine.deals import parse_deal_number
from games.engine.errors import OtherCellCount
from games.engine.importing.text import TextLine
from games.engine.moves import is_move

_DEAL = re.compile(
    r"(?P<label>(?:(?:ms|microsoft|freecell|game|deal|number|no\.?)\b[\s.:,;\"]*)*#?)[\s,;\"]*"
    r"(?P<number>\d{1,3}(?:,\d{3})+|\d+)\b[.:]?(?P<rest>.*)",
    re.IGNORECASE | re.ASCII,
)
_FREECELL_PRO = re.compile(
    r"attempt\W*\d+|numfcs=(?P<cells>\d{1,2})|\(fcpro[^()]*\)", re.IGNORECASE | re.ASCII
)


def find_deal(lines: list[TextLine]) -> tuple[int, list[TextLine]] | None:
    """The first deal number, and the text after it. Lines before it are a title."""
    for index, line in enumerate(lines):
        if not (match := _DEAL.match(line.text)):
            continue
        rest = line._replace(text=_without_freecell_pro_notes(match["rest"]))
        has_moves = any(is_move(word.lower()) for word in rest.words)
        if has_moves or match["label"] or not rest.words:
            following = lines[index + 1 :]
            return parse_deal_number(match["number"]), [rest] * has_moves + following
    return None


def _without_freecell_pro_notes(text: str) -> str:
    for note in _FREECELL_PRO.finditer(text):
        if note["cells"] not in (None, "4"):
            raise OtherCellCount(cells=int(note["cells"]))
    return _FREECELL_PRO.sub("", text)
