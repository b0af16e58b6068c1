"""From a file or pasted text to numbered lines, with the noise taken out."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.errors import (
    ImportTooLarge,
    NotText,
    OtherEncoding,
    UnreadableText,
    UnreadableWord,
)
from games.engine.importing.notation import looks_like_a_move
from games.engine.variants import STANDARD, Variant

MAX_IMPORT_BYTES = 256 * 1024
MOVES_LABELS = ("moves:", "solution:")

_UNDECODED = "\N{REPLACEMENT CHARACTER}"
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_SEPARATORS = re.compile(r"[\s,;|\"']+")
# Byte-order marks, zero-width characters, and the selectors that make a suit an emoji.
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, 0x200C, 0x200D, 0x200E, 0x2060, 0xFE0E, 0xFE0F, 0x1A])
_PLAIN = {
    **str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS"),
    **dict.fromkeys(range(0x2010, 0x2016), "-"),
    **dict.fromkeys(range(0x2018, 0x2020), '"'),
    **_INVISIBLE,
}
# Rules, fc-solve's statistics, and a spreadsheet's note of its separator.
_NOISE = re.compile(
    r"[-=_*`\s]*$|total number of states|this scan generated|sep=.?$", re.IGNORECASE
)
_VERDICT = re.compile(
    r"(?P<solved>this game is solve?able)|i could not solve|iterations count exceeded"
)
# Control bytes, and how two kinds of document begin that may have none.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]|\A(?:\{\\rtf|%PDF-)")


class TextLine(NamedTuple):
    number: int
    text: str
    variant: Variant = STANDARD  # of the game that the text is about

    @property
    def words(self) -> list[str]:
        return [word for word in _SEPARATORS.split(self.text) if word]

    @property
    def plain(self) -> str:
        """Its words in lower case, with a space between them."""
        return " ".join(self.words).lower()

    def is_move(self, word: str) -> bool:
        return looks_like_a_move(word, self.variant)

    def unreadable(self, word: str, expected: str) -> UnreadableText:
        if _UNDECODED in word:
            return OtherEncoding(line=self.number)
        return UnreadableWord(line=self.number, word=word[:20], expected=expected)


def read_lines(data: str | bytes) -> list[TextLine]:
    return read_lines_and_verdict(data)[0]


def read_lines_and_verdict(data: str | bytes) -> tuple[list[TextLine], bool | None]:
    """The verdict is fc-solve's, if the text has one: whether it found a win."""
    lines, is_solved = [], None
    for line in _numbered_lines(data):
        if verdict := _VERDICT.match(text := line.plain):
            is_solved = bool(verdict["solved"])
        elif not _NOISE.match(text):
            lines.append(line)
    return lines, is_solved


def _numbered_lines(data: str | bytes) -> Iterator[TextLine]:
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_IMPORT_BYTES:
        raise ImportTooLarge(kib=MAX_IMPORT_BYTES // 1024)
    # UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    text = unicodedata.normalize("NFKC", _TERMINAL_COLOURS.sub("", text)).translate(_PLAIN)
    if found := _NOT_TEXT.search(text):
        raise NotText(line=len(text[: found.end()].splitlines()))
    return (
        TextLine(number, line.strip().strip("\"',;\t "))
        for number, line in enumerate(text.splitlines(), 1)
    )


def require_decoded(lines: list[TextLine]) -> None:
    """Not asked of every import, since a title in another encoding does no harm."""
    for line in lines:
        if _UNDECODED in line.text:
            raise OtherEncoding(line=line.number)
