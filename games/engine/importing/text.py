"""From a file or pasted text to numbered lines, with the noise taken out."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import errors
from games.engine.importing.words import (
    CARD_CHARACTERS,
    OTHER_COURT_LETTERS,
    SUIT_SYMBOLS,
    looks_like_a_move,
)
from games.engine.variants import STANDARD, Variant

MAX_IMPORT_BYTES = 256 * 1024
MOVES_LABELS = ("moves:", "solution:")

_UNDECODED = "\N{REPLACEMENT CHARACTER}"
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_WORD = re.compile(rf"[{CARD_CHARACTERS}]|[^\s,;|\"'{CARD_CHARACTERS}]+")
_AROUND_A_LINE = "\"',;\t "
_BULLETS = ">•"  # of a quoted mail, and of a list
# Byte-order marks, zero-width characters, and the selectors that make a suit an emoji.
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, 0x200C, 0x200D, 0x200E, 0x2060, 0xFE0E, 0xFE0F, 0x1A])
_PLAIN = {
    **dict.fromkeys([*range(0x2010, 0x2016), ord("\N{MINUS SIGN}")], "-"),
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
# As in "7 ♦".
_SUIT_SET_APART = re.compile(rf"\b(10|[2-9AJQKT{OTHER_COURT_LETTERS}]) ([{SUIT_SYMBOLS}])(?!-?\w)")
_JSON = re.compile(r"""\{\s*["']|\[\s*["'\[{]""")
_MARKUP = re.compile(r"<[?!]?[a-z].*>", re.IGNORECASE | re.DOTALL)


class TextLine(NamedTuple):
    """One line of an import, with its number for refusals."""

    number: int
    text: str
    variant: Variant = STANDARD  # of the game that the text is about
    indent: str = ""  # the spaces, separators and marks that came before the text
    tail: str = ""  # and those that came after it

    @property
    def words(self) -> list[str]:
        return _WORD.findall(self.text)

    def find_words(self, start: int = 0) -> Iterator[re.Match[str]]:
        return _WORD.finditer(self.text, start)

    @property
    def plain(self) -> str:
        """Returns its words in lower case, with a space between them."""
        return " ".join(self.words).lower()

    def is_move(self, word: str) -> bool:
        return looks_like_a_move(word, self.variant)

    def unreadable(self, word: str, refusal: type[errors.UnreadableWord]) -> errors.UnreadableText:
        """Returns the refusal of a word, which blames the encoding if that garbled it."""
        if _UNDECODED in word:
            return errors.OtherEncoding(line=self.number)
        return refusal(line=self.number, word=word[:20])


def read_lines_and_verdict(data: str | bytes) -> tuple[list[TextLine], bool | None]:
    """Returns the lines without noise, and whether fc-solve says it won, if the text says."""
    lines, is_solved = [], None
    for line in _numbered_lines(data):
        text = line.plain
        if verdict := _VERDICT.match(text):
            is_solved = bool(verdict["solved"])
        elif not _NOISE.match(text):
            lines.append(line)
    return lines, is_solved


def _numbered_lines(data: str | bytes) -> Iterator[TextLine]:
    """Decodes and tidies the text, and yields its lines. Refuses what is not plain text."""
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_IMPORT_BYTES:
        raise errors.ImportTooLarge(kib=MAX_IMPORT_BYTES // 1024)
    # UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    text = unicodedata.normalize("NFKC", _TERMINAL_COLOURS.sub("", text)).translate(_PLAIN)
    text = _SUIT_SET_APART.sub(r"\1\2 ", text)
    if found := _NOT_TEXT.search(text):
        raise errors.NotText(line=len(text[: found.end()].splitlines()))
    if _JSON.match(text.lstrip()):
        raise errors.JsonImport
    if _MARKUP.fullmatch(text.strip()):
        raise errors.MarkupImport
    for number, line in enumerate(text.splitlines(), 1):
        unindented = line.lstrip(_AROUND_A_LINE + _BULLETS)
        bare = unindented.rstrip(_AROUND_A_LINE)
        indent, tail = line.removesuffix(unindented), unindented.removeprefix(bare)
        yield TextLine(number, bare, indent=indent, tail=tail)


def require_decoded(lines: list[TextLine]) -> None:
    """Refuses text that could not be decoded.

    Not every import is checked, since a title in another encoding does no harm.
    """
    for line in lines:
        if _UNDECODED in line.text:
            raise errors.OtherEncoding(line=line.number)
