"""The branches of a study, which follow its main line."""

import re

from games.engine.branches import Branch
from games.engine.importing.dialects import move_words
from games.engine.importing.text import TextLine
from games.engine.importing.words import parse_written

_LABEL = re.compile(r"branch\s+after\s+([0-9]{1,6})\s*:(.*)", re.IGNORECASE)


def take_branches(lines: list[TextLine]) -> tuple[list[TextLine], list[Branch]]:
    """Returns the text before the first branch, and the branches. Each runs on to the next."""
    before: list[TextLine] = []
    written: list[tuple[int, list[TextLine]]] = []
    for line in lines:
        if label := _LABEL.match(line.text):
            written.append((int(label[1]), [line._replace(text=label[2])]))
        else:
            (written[-1][1] if written else before).append(line)
    return before, [
        Branch(after, tuple(parse_written(word, own[0].variant) for word in move_words(own)))
        for after, own in written
    ]
