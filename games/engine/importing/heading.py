"""Finding a deal's number in the lines that come before the moves."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from games.engine.importing.text import MOVES_LABELS, TextLine

_FLAGS = re.IGNORECASE | re.ASCII
_MONTH = (
    r"(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# Numbers that are something else. In order: dates in figures, with a month and a year, and with
# a month alone; versions; times; the numbers of other things; FreeCell Pro's notes.
_NO_DEAL = re.compile(
    rf"\b\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:t[\d:.]+z?)?\b"
    rf"|\b(?:{_DAY} )?{_MONTH}(?: {_DAY},?)? (?:19|20)\d\d\b"
    rf"|(?<!game )(?<!deal )(?<!#)\b{_DAY} (?:of )?{_MONTH}|\b{_MONTH} {_DAY}\b"
    r"|\b\d+\.\d\d?\b(?!\.)"
    r"|(?<![\w#])\d\d?(?::\d\d)+(?:\.\d+)?\b"
    r"|\b(?:\d\d?h ?)?\d\d?m(?: ?\d\d?s)?\b"
    r"|\b(?:att(?:empts?)?|try|tries|version|ver|windows|page|part|player|score|time|par|level"
    r"|round|rank|streak|undos|hints)\b[\s.:#=]{0,4}\d[\d.:]*"
    r"|\(fcpro[^()]{0,40}\)|numfcs=\d{1,2}",
    _FLAGS,
)
# A number, with the word or # that may lead up to it, and the word that may make it a count.
_NUMBER = re.compile(
    r"(?:\b(?P<word>game|deal|seed|ms|microsoft|freecell|number|no|nr)"
    r"(?:[\s.,;\"-]{0,4}(?:number|num|no|nr|id))?[\s.:=,;\"_-]{0,8}?)?"
    r"(?P<hash>#[\s,;\"]{0,4})?(?P<minus>(?<![\w-])-)?(?(word)|(?(hash)|\b))"
    r"(?P<digits>\d{1,3}(?:[,.'\ufffd ]\d{3})+\b|\d+\b)"
    r"(?P<count> (?:moves(?!:)|steps|undos|min|sec))?",
    _FLAGS,
)
_NAMED_DEAL = re.compile(r"#[^\W\d]\S*\s.*[:=]")
_MOST_NUMBERS_A_LINE = 4
_MOST_LINES = 200


class Sign(IntEnum):
    """The evidence that a number is the deal's, strongest first."""

    HEADING = auto()  # "Game #617", on a line with nothing else or only moves
    NAMED = auto()  # "My game 617"
    HINTED = auto()  # "FreeCell 617"
    ALONE = auto()  # the line has nothing else, or only moves
    AMONG_WORDS = auto()  # "617 by Ann"
    LIKE_A_MOVE = auto()  # "83" with moves around it


class Heading(NamedTuple):
    """One way to read the text: a number, and the moves that are then left."""

    digits: str
    sign: Sign
    line: TextLine
    moves_beside: list[str]

    def moves_in(self, lines: list[TextLine]) -> list[TextLine]:
        """Returns the lines that hold the moves, if this is the heading."""
        below = [line for line in lines if line.number > self.line.number]
        if self.moves_beside:
            return [self.line._replace(text=" ".join(self.moves_beside)), *below]
        # The heading may go on for some lines. Text that leads to no moves is not part of it.
        first = next((at for at, line in enumerate(below) if not _is_title(line)), 0)
        return below[first:]


def find_headings(lines: list[TextLine]) -> list[Heading]:
    """Returns the numbers that have the best claim to be the deal's. As a rule there is one."""
    found: list[Heading] = []
    for index, line in enumerate(lines[:_MOST_LINES]):
        if is_moves(line) and any(heading.sign <= Sign.ALONE for heading in found):
            break
        on_line = list(_headings_on(line, lines[index + 1 : index + 3]))
        found += on_line
        if is_moves(line) or any(heading.moves_beside for heading in on_line):
            break
    best = min((heading.sign for heading in found), default=None)
    claims = {best}
    # A line with only a number is a rival to any that is named in a title.
    if best in (Sign.NAMED, Sign.HINTED):
        claims.add(Sign.ALONE)
    # "617 by Ann", and then a line with only "83": either could be the deal.
    strongest = (heading for heading in found if heading.sign is best)
    if best is Sign.ALONE and all(heading.line.is_move(heading.digits) for heading in strongest):
        claims.add(Sign.AMONG_WORDS)
    # If a number is repeated, the moves follow its last mention.
    return list({heading.digits: heading for heading in found if heading.sign in claims}.values())


def without_other_numbers(text: str) -> str:
    """Returns the text without its dates, times and other numbers that are no deal's."""
    return _NO_DEAL.sub(" ", text)


def is_moves(line: TextLine) -> bool:
    """Returns whether the line is mostly moves, or is labelled as moves and has one."""
    words = [word for word in line.plain.split() if not re.fullmatch(r"\d+[.)]", word)]
    moves = sum(map(line.is_move, words))
    return moves > 0 and (words[0] in MOVES_LABELS or 2 * moves > len(words))


def _headings_on(line: TextLine, next_lines: list[TextLine]) -> Iterator[Heading]:
    """Yields each number on the line that could be the deal's, with the evidence for it."""
    text = without_other_numbers(line.text)
    for match in islice(_NUMBER.finditer(text), _MOST_NUMBERS_A_LINE):
        label = (match["word"] or "").lower()
        # In "#mygame Go:1" the deal has a name, so no plain number is the deal's.
        if (match["count"] or _NAMED_DEAL.match(text)) and not (label or match["hash"]):
            continue
        before, after = text[: match.start()], text[match.end("digits") :]
        rest = line._replace(text=after.lstrip(".:)")).plain.split()
        if all(line.is_move(word.strip("()[].")) for word in rest):
            rest = [word.strip("()[].") for word in rest]
        moves, digits = _moves_among(rest, line), match["digits"]
        is_bare = [word for word in rest if word not in MOVES_LABELS] == moves
        is_alone = is_bare and not before.strip()
        if match["hash"] or label in ("game", "deal", "seed"):
            sign = Sign.HEADING if is_alone else Sign.NAMED
        elif label:
            sign = Sign.HINTED
        elif _reads_as_a_move(digits, after, line, bool(moves) or _is_a_move_a_line(next_lines)):
            sign = Sign.LIKE_A_MOVE
        else:
            sign = Sign.ALONE if is_alone else Sign.AMONG_WORDS
        if " " in digits:  # "11 982", or two numbers
            yield Heading(digits.split()[0], sign, line, moves)
        yield Heading((match["minus"] or "") + re.sub(r"\D", "", digits), sign, line, moves)
        if moves and is_bare:
            return


def _reads_as_a_move(digits: str, after: str, line: TextLine, moves_follow: bool) -> bool:
    """Returns whether a bare number could as well be a move, or the first move's numbering."""
    is_numbering = digits == "1" and after.startswith((".", ")"))
    is_after_a_move = is_moves(line) and not line.text.startswith(digits)
    return is_after_a_move or (moves_follow and (line.is_move(digits) or is_numbering))


def _is_a_move_a_line(lines: list[TextLine]) -> bool:
    """Returns whether there are several lines, and each is a single move."""
    return len(lines) > 1 and all(line.is_move(line.plain) for line in lines)


def _moves_among(words: list[str], line: TextLine) -> list[str]:
    """Returns the moves among the words after a deal's number.

    A faulty move stays in, so that the refusal can name it.
    """
    last_word = max((at for at, word in enumerate(words, 1) if _is_a_word(word, line)), default=0)
    title, tail = words[:last_word], words[last_word:]
    if _has_moves(title, line):
        return words
    # As in "by DH".
    ends_the_title = title and title[-1] not in MOVES_LABELS and not _has_moves(tail, line)
    return tail if any(map(line.is_move, tail)) and not (ends_the_title and len(tail) == 1) else []


def _is_title(line: TextLine) -> bool:
    """Returns whether the line is words with no number, or a field such as "Date: 2024-05-01"."""
    words = line.plain.split()
    has_a_word = any(_is_a_word(word, line) for word in words)
    if words[0] in MOVES_LABELS or _has_moves(words, line) or not has_a_word:
        return False
    is_field = re.match(r"[^\W\d][\w ]{1,30}[:=]", line.text) and not line.is_move(words[-1])
    is_count = re.search(r"\d moves\b", line.plain)
    return bool(is_field or is_count) or not re.search(r"\d", _NO_DEAL.sub("", line.text))


def _has_moves(words: list[str], line: TextLine) -> bool:
    """Returns whether the words hold two moves, or one that cannot be a count or a word."""
    moves = [word for word in words if line.is_move(word)]
    return len(moves) > 1 or any(not (move.isdigit() or move.isalpha()) for move in moves)


def _is_a_word(word: str, line: TextLine) -> bool:
    """Returns whether it has two letters in a row, and is no move."""
    return not line.is_move(word) and re.search(r"[^\W\d_]{2}", word) is not None
