"""What a lesson is made of, and what is said of an attempt at one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from inspect import cleandoc
from typing import Literal, NamedTuple

from django.utils.functional import Promise

from games.engine.boards import parse_board
from games.engine.cards import CARD_BY_CODE, Card
from games.engine.deals import numbered_deal
from games.engine.moves import Line, parse_line
from games.engine.position import Position

Text = str | Promise
Place = Literal["home", "cell", "column", "empty column"]


class Nudge(NamedTuple):
    """What to say when a wrong move takes `card` to that kind of place. None matches any."""

    card: str | None
    to: Place | None
    says: Text
    on_move: int | None = None  # counted from 1


@dataclass(frozen=True, kw_only=True, eq=False)
class _Lesson:
    slug: str
    title: Text
    idea: Text  # for the lesson's page
    goal: Text  # a drill's says how many moves its answer takes
    text: Text
    praise: Text
    # For a move that the rules refuse, by the refusal's reason. The table gives the rule itself.
    refused: Mapping[str, Text] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Drill(_Lesson):
    """Some cards to send home, in no more moves than the answer takes."""

    board: str
    send_home: str
    answer: str
    nudges: tuple[Nudge, ...] = ()  # the first that matches is given
    tip: Text  # for any other wrong move
    # After this many right moves, what `tip` and `refused` ask for has been done.
    advised_moves: int | None = None
    later_tip: Text = ""  # from then on, if `tip` will not do

    @cached_property
    def start(self) -> Position:
        return parse_board(cleandoc(self.board))

    @cached_property
    def wanted(self) -> tuple[Card, ...]:
        return tuple(CARD_BY_CODE[code] for code in self.send_home.split())

    @property
    def moves(self) -> int:
        return len(self.answer.split())


@dataclass(frozen=True, kw_only=True, eq=False)
class GuidedDeal(_Lesson):
    """A whole deal, with safe autoplay. Any win will do."""

    deal: int
    steps: tuple[tuple[str, Text], ...]  # each move up to Auto-finish, and what is said of it

    @cached_property
    def start(self) -> Position:
        return numbered_deal(self.deal)

    @property
    def line(self) -> Line:
        return parse_line(" ".join(move for move, _ in self.steps))


Lesson = Drill | GuidedDeal


class Status(StrEnum):
    OPEN = "open"
    WRONG = "wrong"  # the goal is out of reach until some moves are taken back
    DONE = "done"
    CLOSED = "closed"  # this game can no longer meet the goal


class Verdict(NamedTuple):
    status: Status
    says: Text = ""
    move: str | None = None  # when open: a right one
    undos: int = 0  # when wrong: how many put it right
