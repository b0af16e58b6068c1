"""The variant that a text names: in a "Variant:" line, in its title, or as FreeCell Pro does."""

import re
from collections.abc import Iterator

from games.engine.errors import NoSuchVariant, TwoVariants, UnreadableVariant
from games.engine.importing.text import TextLine
from games.engine.variants import STANDARD, Variant, parse_variant

_FLAGS = re.IGNORECASE
_TIMES = r"[x\N{MULTIPLICATION SIGN}]"
_LINE = re.compile(r"variant\s*[:=][\s,;\"]*(.*)", _FLAGS)
_ORDINARY = re.compile(r"((standard|classic|normal|default|microsoft|ms|free ?cell) ?)*", _FLAGS)
_MENTION = re.compile(
    rf"\(?(?:\bvariant[\s:=,;\"]{{1,8}}(\d+ ?{_TIMES} ?\d+)|\b(\d\d?{_TIMES}\d))\b\)?", _FLAGS
)
_CELLS = re.compile(r"numfcs ?= ?([0-9]{1,2})", _FLAGS)


def take_variant(lines: list[TextLine], asked: Variant | None) -> list[TextLine]:
    """The text without what names its variant. Each line that is left carries it."""
    variant = asked
    for line in lines:
        for named in _named_on(line):
            if variant not in (None, named):
                raise TwoVariants(line=line.number, said=str(named), given=str(variant))
            variant = named
    for line in lines:
        for cells in map(int, _CELLS.findall(line.text)):
            variant = variant or _parsed(line, f"{STANDARD.columns}x{cells}")
            if variant.cells != cells:
                raise TwoVariants(line=line.number, said=f"NumFcs={cells}", given=str(variant))
    rest = (
        TextLine(line.number, _without_names(line.text), variant or STANDARD)
        for line in lines
        if not _LINE.match(line.text)
    )
    return [line for line in rest if line.words]


def _named_on(line: TextLine) -> Iterator[Variant]:
    if not (match := _LINE.match(line.text)):
        yield from (_parsed(line, "".join(found)) for found in _MENTION.findall(line.text))
    elif not _ORDINARY.fullmatch(match[1]):
        yield _parsed(line, match[1].rstrip("."))


def _parsed(line: TextLine, text: str) -> Variant:
    try:
        return parse_variant(text)
    except NoSuchVariant as refusal:
        raise UnreadableVariant(line=line.number, why=str(refusal)) from None


def _without_names(text: str) -> str:
    return _CELLS.sub("", _MENTION.sub("", text)).strip()
