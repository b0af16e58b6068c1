"""The ways to ask for a new game, for the API and for forms alike. A mode adds one with `offer`."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from pydantic import StrictBool, StrictInt, TypeAdapter

from accounts.visitors import Visitor
from games.dealing import dailies
from games.dealing.casual import start_casual
from games.dealing.creating import Started
from games.dealing.practice import start_from, start_ghost, start_import, start_retry
from games.engine.deals import parse_deal_number
from games.engine.importing import Dialect
from games.engine.variants import parse_variant, variant_or_standard
from games.play import token_use
from games.refusals import UnreadableChoice
from games.solver.answers import Difficulty


class Field(NamedTuple):
    in_json: Any  # its type there
    from_form: Callable[[str], Any] = str
    about: str = ""  # for the API's description


class Start(NamedTuple):
    deal: Callable[..., Started]
    fields: dict[str, Field]


_by_first_field: dict[str, Start] = {}


def offer(deal: Callable[..., Started], /, **fields: Field) -> None:
    """Registers a way to start a game, which a request chooses by giving the first field.

    `deal` is called with the visitor, and then each field or None. It spends the visitor's
    `NEW_GAMES` itself, since resuming a game is free.
    """
    _by_first_field[next(iter(fields))] = Start(deal, fields)


def every_field() -> dict[str, Field]:
    starts = _by_first_field.values()
    return {name: field for start in starts for name, field in start.fields.items()}


def require_one_way(given: Collection[str]) -> None:
    """Raises `ValueError`, as a validator does, unless the fields given belong to one way."""
    chosen = sorted(_by_first_field.keys() & given)
    if len(chosen) > 1:
        raise ValueError(f"give only one of {' and '.join(chosen)}")
    for name in given:
        takers = [first for first, start in _by_first_field.items() if name in start.fields]
        if not (set(takers) & set(chosen) or (name == "variant" and not chosen)):
            raise ValueError(f"{name} goes with {' or '.join(takers)}")


def start_game(visitor: Visitor, asked: Mapping[str, Any]) -> Started:
    """Starts the game that is asked for. Of several ways, the one offered first is taken."""
    for first, start in _by_first_field.items():
        if asked.get(first) is not None and asked[first] is not False:
            started = start.deal(visitor, *map(asked.get, start.fields))
            token_use.require_playable(visitor, started.game)  # it may be one that was waiting
            return started
    return _start_casual(visitor, None, asked.get("variant"))


def read_form(form: Mapping[str, Any]) -> dict[str, Any]:
    asked = {}
    for name, field in every_field().items():
        if text := form.get(name, "").strip():
            try:
                asked[name] = field.from_form(text)
            except ValueError:
                raise UnreadableChoice(text=text[:20], name=name) from None
    return asked


def _start_casual(
    visitor: Visitor, deal: int | None, variant: str | None, difficulty: Difficulty | None = None
) -> Started:
    return start_casual(visitor, deal, difficulty, variant_or_standard(variant))


def _start_import(visitor: Visitor, text: str, dialect: str | None, variant: str | None) -> Started:
    return start_import(visitor, text, dialect, None if variant is None else parse_variant(variant))


_VARIANT = Field(
    str, about="Such as 8x2; 8x4 if left out. Alone, or with deal, difficulty or text."
)
offer(
    lambda visitor, date, relaxed: dailies.start_daily(visitor, dailies.parse_date(date), relaxed),
    daily=Field(str, about="A daily's date, or today. One that has closed is played for practice."),
    relaxed=Field(
        StrictBool,
        TypeAdapter(bool).validate_python,
        "With daily: no clock and no rank, and pause and hints are free.",
    ),
)
offer(
    _start_import,
    text=Field(str, about="A game to import: a deal or a board, and perhaps moves."),
    dialect=Field(Dialect, Dialect, "With text: its notation, if that is ambiguous."),
    variant=_VARIANT,
)
# Before `from_game`, since the replay page's one form sends both.
offer(start_ghost, ghost=Field(str, about="The id of a game that is over, to race its recording."))
offer(
    start_from,
    from_game=Field(str, about="The id of a game that is over, to practise from."),
    move=Field(StrictInt, int, "With from_game: how many of its moves to keep."),
)
offer(
    start_retry,
    retry=Field(str, about="The id of a reviewed game, to retry one of its mistakes."),
    mistake=Field(StrictInt, int, "With retry: which of the review's mistakes, from 0."),
)
offer(_start_casual, deal=Field(StrictInt, parse_deal_number, "A deal's number."), variant=_VARIANT)
offer(
    lambda visitor, chosen, variant: _start_casual(visitor, None, variant, chosen),
    difficulty=Field(Difficulty, Difficulty, "A winnable deal of that difficulty."),
    variant=_VARIANT,
)
