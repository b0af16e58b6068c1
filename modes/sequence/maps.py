"""The map of the numbered deals: 32,000 by thousands, a thousand by hundreds, and a hundred."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from accounts.visitors import Visitor
from games.engine.deals import FIRST_DEAL, LAST_DEAL
from modes.sequence import wins
from modes.sequence.refusals import NoSuchPartOfMap

HUNDRED, THOUSAND, SHEET = SIZES = 100, 1000, 32_000  # a sheet is as many as Microsoft's first game
_LONGEST_IN_FULL = 99_999
# A hundred's small picture is ten marks by ten. Each is a dot of an SVG path.
_DOTS = [f"M{index % 10} {index // 10}h0" for index in range(HUNDRED)]


class State(StrEnum):
    WON = "won"
    TRIED = "tried"
    UNTOUCHED = "untouched"
    UNWINNABLE = "unwinnable"


class Span(NamedTuple):
    """A part of the map. The last one of each size is cut short."""

    first: int
    size: int

    @classmethod
    def around(cls, number: int, size: int) -> "Span":
        return cls(number - (number - 1) % size, size)

    @classmethod
    def named(cls, name: str) -> "Span":
        """Reads a name such as "201-300", or raises `NoSuchPartOfMap`."""
        first = name.partition("-")[0]
        if first.isdecimal() and len(first) < 20 and FIRST_DEAL <= int(first) <= LAST_DEAL:
            for size in SIZES:
                if (span := cls.around(int(first), size)).name == name:
                    return span
        raise NoSuchPartOfMap

    @property
    def last(self) -> int:
        return min(self.first + self.size - 1, LAST_DEAL)

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def name(self) -> str:
        return f"{self.first}-{self.last}"

    @property
    def label(self) -> str:
        # Translators: A range of deals' numbers: "1 to 1,000".
        return _("{first} to {last}").format(**self.ends)

    @property
    def ends(self) -> dict[str, str]:
        grouped = _grouper()
        return {"first": grouped(self.first), "last": grouped(self.last)}

    @property
    def within(self) -> list["Span"]:
        """Returns the larger parts that hold this one, the largest first."""
        return [self.around(self.first, size) for size in reversed(SIZES) if size > self.size]

    @property
    def before(self) -> "Span | None":
        return self.around(self.first - 1, self.size) if self.first > FIRST_DEAL else None

    @property
    def after(self) -> "Span | None":
        return self.around(self.last + 1, self.size) if self.last < LAST_DEAL else None

    def split(self, size: int) -> list["Span"]:
        return [Span(first, size) for first in self.numbers[::size]]


class Block(NamedTuple):
    """A thousand or a hundred, on the page of the part that holds it.

    Here and in `Deal`, numbers are text, which a template writes several times as fast.
    """

    name: str
    first: str
    last: str
    won: int
    look: str  # complete, begun or untouched
    is_place: bool
    tried: int = 0
    dots: dict[str, str] | None = None  # the paths of a hundred's picture, by what they mark


class Deal(NamedTuple):
    number: str
    label: str  # for a screen reader
    in_short: str
    state: str


def url_of(number: int) -> str:
    """Returns the address of the hundred that a deal is in."""
    return reverse("sequence:part", args=[Span.around(number, HUNDRED).name])


def thousands(sheet: Span, won: dict[int, int], place: int) -> list[Block]:
    """Returns a sheet's blocks, given the counts of `wins.won_by_thousand`."""
    spans, grouped = sheet.split(THOUSAND), _grouper()
    return [_block(span, won.get(span.first // THOUSAND, 0), place, grouped) for span in spans]


def hundreds(thousand: Span, states: dict[int, State], place: int) -> list[Block]:
    blocks, grouped = [], _grouper()
    for span in thousand.split(HUNDRED):
        dots: dict[str, list[str]] = {state: [] for state in State}
        for number, dot in zip(span.numbers, _DOTS, strict=False):
            dots[states[number]].append(dot)
        if place in span.numbers:
            dots["place"] = [_DOTS[place - span.first]]
        paths = {name: "".join(marks) for name, marks in dots.items() if marks}
        block = _block(span, len(dots[State.WON]), place, grouped)
        blocks.append(block._replace(tried=len(dots[State.TRIED]), dots=paths))
    return blocks


def _block(span: Span, won: int, place: int, grouped: Callable[[int], str]) -> Block:
    numbers = span.numbers
    winnable = len(numbers) - sum(number in numbers for number in wins.UNWINNABLE)
    look = "complete" if won >= winnable else "begun" if won else "untouched"
    return Block(span.name, grouped(span.first), grouped(span.last), won, look, place in numbers)


def deals(states: dict[int, State], place: int) -> list[Deal]:
    labels = {
        State.WON: _("Deal {number}, won"),
        State.TRIED: _("Deal {number}, tried"),
        State.UNTOUCHED: _("Deal {number}, untouched"),
        State.UNWINNABLE: _("Deal {number}, unwinnable"),
    }
    shown, grouped = [], _grouper()
    for number, state in states.items():
        in_full = grouped(number)
        label = labels[state].format(number=in_full)
        if number == place:
            # Translators: {deal} is such as "Deal 12, tried".
            label = _("{deal}, you are here").format(deal=label)
        in_short = in_full if number <= _LONGEST_IN_FULL else f"…{number % THOUSAND:03}"
        shown.append(Deal(str(number), label, in_short, state.value))
    return shown


def _grouper() -> Callable[[int], str]:
    """Returns what writes 1,000 as the reader does. `intcomma` is too slow for a page of them."""
    comma = str(get_format("THOUSAND_SEPARATOR"))
    return lambda number: f"{number:,}".replace(",", comma)


def states_in(span: Span, visitor: Visitor) -> dict[int, State]:
    """Returns the state of each deal of a thousand or a hundred, in order."""
    won = wins.won_between(visitor, span.first, span.last)
    tried = wins.tried_among(visitor, [number for number in span.numbers if number not in won])
    return (
        dict.fromkeys(span.numbers, State.UNTOUCHED)
        | dict.fromkeys(tried, State.TRIED)
        | dict.fromkeys(wins.unwinnable_between(span.first, span.last), State.UNWINNABLE)
        | dict.fromkeys(won, State.WON)
    )
