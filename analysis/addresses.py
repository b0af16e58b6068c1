"""A study, and reading it from an address. `static/js/analysis/address.js` writes one.

`?length=15&deal=617&moves=83536a.2-4b&at=4` is deal 617, the line 83 53 6a, and a branch that plays
4b after two of those, with the fourth move that is written on show. In place of `deal` and
`variant`, a `board` is the foundations' ranks, the cells and each column, with dots between.
`length` counts the characters of the other values. It comes first, so a cut anywhere is noticed.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from analysis.refusals import AddressCutShort, ImpossibleAddress, StudyTooLong, UnreadableAddress
from games.engine.branches import Branch, positions_in
from games.engine.cards import RANKS, SUITS
from games.engine.deals import numbered_deal, parse_deal_number
from games.engine.errors import UnreadableText
from games.engine.importing import read_game
from games.engine.moves import Line, parse_move
from games.engine.position import Position
from games.engine.variants import Variant, variant_or_standard

MOST_MOVES = 1_000  # which keeps an address within the 8 KB that nginx allows

_MOVE, _CARD = "[0-9a-g][0-9a-h](?:v[1-9a-d])?", "[2-9ATJQK][CDHS]"
_PATTERNS = {
    "length": "[0-9]{1,5}",
    "deal": ".{1,30}",
    "variant": ".{1,30}",
    "board": rf"[02-9ATJQK]{{4}}\.(?:{_CARD}|--){{0,7}}(?:\.(?:{_CARD}){{0,52}}){{6,10}}",
    "game": r"[\w-]{1,30}",
    "moves": rf"(?:{_MOVE})*(?:\.[0-9]{{1,4}}-(?:{_MOVE})+)*",
    "at": "[0-9]{1,5}",
}
PARAMETERS = tuple(_PATTERNS)


class Start(NamedTuple):
    position: Position
    deal: int | None = None

    @property
    def title(self) -> str:
        name = _("Deal {number}").format(number=self.deal) if self.deal else _("A position")
        return self.position.variant.label(name)


class Study(NamedTuple):
    start: Start
    branches: list[Branch]
    at: int  # the move on show, counted from 1 as they are written, or 0 for the start
    position: Position  # the one on show


def require_readable(query: Mapping[str, str]) -> None:
    """Refuses an address that is cut short, or is not in the form that the page writes."""
    given = {name: query[name] for name in PARAMETERS if name in query}
    length = sum(len(value) for name, value in given.items() if name != "length")
    if "length" in given and not length:
        raise AddressCutShort
    for name, value in given.items():
        if not re.fullmatch(_PATTERNS[name], value):
            raise UnreadableAddress(name=name)
        if name == "length" and length < int(value):
            raise AddressCutShort


def start_in(query: Mapping[str, str]) -> Start | None:
    """Returns the start that a readable address names, if it has a deal or a board."""
    if "deal" in query:
        deal = parse_deal_number(query["deal"])
        return Start(numbered_deal(deal, variant_or_standard(query.get("variant"))), deal)
    if "board" not in query:
        return None
    home, cells, *columns = (re.findall("..", part) for part in query["board"].split("."))
    tops = (f"{suit}-{rank}" for suit, rank in zip(SUITS, "".join(home), strict=True))
    rows = [
        ["Variant:", str(Variant(len(columns), len(cells)))],
        ["Foundations:", *tops],
        ["Freecells:", *cells],
        *([":", *column] for column in columns),
    ]
    try:
        return Start(read_game("\n".join(map(" ".join, rows))).start)
    except UnreadableText as refusal:
        raise ImpossibleAddress(why=refusal) from None


def study_in(query: Mapping[str, str], start: Start, line: Line = ()) -> Study:
    """Returns the study in a readable address. With no moves there, it has `line` alone."""
    branches = [Branch(0, line)]
    if "moves" in query:
        parts = (part.split("-") for part in f"0-{query['moves']}".split("."))
        branches = [
            Branch(int(after), tuple(map(parse_move, re.findall(_MOVE, moves))))
            for after, moves in parts
        ]
    return study_of(start, branches, int(query.get("at", 0)))


def study_of(start: Start, branches: list[Branch], at: int) -> Study:
    """Returns a study, or refuses one that is too long or breaks the rules."""
    moves = sum(len(branch.moves) for branch in branches)
    if moves > MOST_MOVES:
        raise StudyTooLong(most=MOST_MOVES, moves=moves)
    try:
        positions = positions_in(start.position, branches)
    except UnreadableText as refusal:
        raise ImpossibleAddress(why=refusal) from None
    at = min(at, moves)
    return Study(start, branches, at, positions[at])


def query_of(study: Study) -> dict[str, str]:
    """Returns the parameters of a study's address."""
    position, deal = study.start
    if deal:
        query = {"deal": str(deal), "variant": str(position.variant)}
    else:
        home = "".join(f"0{RANKS}"[rank] for rank in position.foundations)
        cells = "".join(str(card or "--") for card in position.cells)
        columns = ("".join(map(str, column)) for column in position.columns)
        query = {"board": ".".join([home, cells, *columns])}
    written = (f"{after}-{''.join(map(str, moves))}" for after, moves in study.branches)
    return query | {"moves": ".".join(written).removeprefix("0-"), "at": str(study.at)}
