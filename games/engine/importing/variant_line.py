"""The variant that a text names: in a "Variant:" line, in its title, or as FreeCell Pro does."""

import re
from collections.abc import Iterator
from dataclasses import asdict

from games.engine.errors import NoSuchVariant, TwoVariants, UnreadableVariant
from games.engine.importing.text import TextLine
from games.engine.variants import STANDARD, Variant, parse_variant

_FLAGS = re.IGNORECASE
_TIMES = r"[x\N{MULTIPLICATION SIGN}]"
_LINE = re.compile(r"variant\s*[:=][\s,;\"]*(.*)", _FLAGS)
_ORDINARY = re.compile(r"((standard|classic|normal|default|microsoft|ms|free ?cell) ?)*", _FLAGS)
_MENTION = re.compile(
    rf"\(?(?:\bvariant[\s:=,;\"]{{1,8}}(\d+ ?{_TIMES} ?\d+)|\b(\d\d? ?{_TIMES} ?\d\d?))\b\)?",
    _FLAGS,
)
# One of the two numbers alone.
_COUNT = re.compile(
    r"\bnum(?P<note>fcs|cols) ?[=:] ?(?P<value>-?\d{1,3})"
    r"|\((?P<number>\d\d?) (?:free ?)?(?P<noun>cell|column)s?\)",
    _FLAGS,
)


def take_variant(lines: list[TextLine], asked: Variant | None) -> list[TextLine]:
    """Returns the text without what names its variant, which each line then carries."""
    variant = asked
    for line in lines:
        for named in _named_on(line):
            if variant not in (None, named):
                raise TwoVariants(line=line.number, said=str(named), given=str(variant))
            variant = named
    counts = asdict(variant) if variant else {}
    for line in lines:
        for match in _COUNT.finditer(line.text):
            is_of_columns = (match["note"] or match["noun"]).lower().startswith("col")
            count = int(match["value"] or match["number"])
            if counts.setdefault("columns" if is_of_columns else "cells", count) != count:
                raise TwoVariants(line=line.number, said=match[0], given=str(variant))
            variant = _parsed(line, "{columns}x{cells}".format_map(asdict(STANDARD) | counts))
    rest = []
    for line in lines:
        if not _LINE.match(line.text):
            text = _COUNT.sub("", _MENTION.sub("", line.text)).strip()
            rest.append(line._replace(text=text, variant=variant or STANDARD))
    return [line for line in rest if line.words]


def _named_on(line: TextLine) -> Iterator[Variant]:
    """Yields each variant that the line names in full."""
    match = _LINE.match(line.text)
    if not match:
        yield from (_parsed(line, "".join(found)) for found in _MENTION.findall(line.text))
    elif not _ORDINARY.fullmatch(match[1]):
        yield _parsed(line, match[1].rstrip("."))


def _parsed(line: TextLine, text: str) -> Variant:
    try:
        return parse_variant(text)
    except NoSuchVariant as refusal:
        raise UnreadableVariant(line=line.number, why=refusal) from None
