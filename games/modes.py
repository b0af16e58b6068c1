"""The ways to play. An app adds one by registering a `Mode` in its `ready`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.visitors import Visitor
from core.refusals import Refusal
from games.engine.history import History, PlayerCommand
from games.models import Game, Terms, Unranked
from games.models.game import DAILY_KIND, KIND_LABELS
from games.refusals import NoSuchGame, Spoiler, UnderEmbargo

_NOT_RANKED = _("This game is not ranked.")
# Translators: After "Give up this game?"
_ENDS_HERE = _("It will end here.")


class StateField(NamedTuple):
    """A field that a mode adds to every state of its games, read once when a game is loaded."""

    name: str
    in_json: Any  # its type in the OpenAPI description
    read: Callable[[Game], object]


class SeatLabel(NamedTuple):
    """How a replay shows a seat."""

    number: int
    name: str
    colour: int  # as in the token `--seat-1`. A seat that came later may have the same.


class Seating(Protocol):
    """Who plays a game that several people share, and by what turns, when it was read.

    Only `pass_turn` may touch the database. Two that say the same must be equal.
    """

    def seat_of(self, visitor: Visitor) -> int | None:
        """Returns the number of the visitor's seat, from 1."""

    def turn(self, history: History) -> int | None:
        """Returns the seat that is to move, or None if any may."""

    def require_allowed(self, seat: int, command: PlayerCommand, history: History) -> None:
        """Raises a `Refusal` if the command is not that seat's to give."""

    def is_away(self, seat: int) -> bool:
        """Returns whether that seat would not see its turn come."""

    def pass_turn(self, seat: int, *, to: int) -> None:
        """Tells a seat that is away that another has made it its turn."""


@dataclass(frozen=True, kw_only=True)
class Mode:
    """A way to play: the terms that its games start on, and what it adds to their pages."""

    kind: str
    label: str | Promise
    terms: Terms = field(default_factory=Terms)
    # Who else may know of a game whose terms are not public, such as the members of a club.
    admits: Callable[[Game, Visitor], bool] = lambda game, visitor: False
    not_admitted: type[Refusal] = NoSuchGame  # what the others are told
    screened: bool = False  # its wins are looked over for cheating, even those that are unranked
    tells_of_voids: bool = False  # it sends its own notice of a void, in place of the usual one
    listed_live: bool = False  # each of its games is listed on the Live page
    # What outsiders are told while an embargo hides its cards.
    spoiler: type[Spoiler] = UnderEmbargo
    # Where they can have an attempt.
    entry_url: Callable[[Game], str | None] = lambda game: game.leaderboard_url
    title: Callable[[Game], str] = lambda game: game.title  # over its table
    state_field: StateField | None = None
    # For games that have seats in place of a player: it reads their seatings, by their ids.
    # `games.live.seats.announce_seating` says that one has changed.
    seatings: Callable[[Collection[str]], Mapping[str, Seating]] | None = None
    # Given the seats in a game's log, it labels those whose game it is, and then the rest of them.
    seat_labels: Callable[[Game, Collection[int]], list[SeatLabel]] = lambda game, in_log: []

    # Templates, each given `game`.
    table: str = "games/table.html"  # an exercise's extends "games/exercise.html"
    panel: str | None = None  # beside the table: an element of the class "companion"
    result_summary: str | None = None  # under the result's heading: the place, and what changed
    summary_is_picture: bool = False  # it fills the top, so a badge goes under the buttons
    result: str = "games/modes/result.html"  # in the result: the next game, and at most one more
    result_more: str = "games/modes/result_more.html"  # its links that wait behind a tap
    way_back: str = "games/modes/way_back.html"  # on the page that watches the game
    origin: str | None = None  # in a replay's heading: a link to where it was played
    history: str = "games/modes/history.html"  # its name in a player's list of games
    history_needs: tuple[str, ...] = ()  # for `prefetch_related`

    win_word: str = "won"  # or "finished": it picks the sentences for getting every card home
    why_unranked: str | Promise = _NOT_RANKED
    give_up_warning: str | Promise = _ENDS_HERE


_by_kind: dict[str, Mode] = {}


def register(mode: Mode) -> Mode:
    if _by_kind.setdefault(mode.kind, mode) is not mode:
        raise ImproperlyConfigured(f"Two modes have the kind {mode.kind!r}.")
    KIND_LABELS[mode.kind] = mode.label
    return mode


def every_mode() -> list[Mode]:
    """Returns the registered modes in the order of menus, with practice last."""
    return sorted(_by_kind.values(), key=lambda mode: mode is PRACTICE)


def mode_of(game: Game) -> Mode:
    """Returns the game's mode, or one that adds nothing if that mode's app has been removed."""
    return _by_kind.get(game.kind) or Mode(kind=game.kind, label=game.kind)


def seating_of(game: Game) -> Seating | None:
    """Reads who plays a game that has seats. Returns None for any other."""
    read = mode_of(game).seatings
    return read([game.pk]).get(game.pk) if read else None


def relaxed(terms: Terms) -> Terms:
    """Returns the same terms with no clock: the game can be paused, and has no rank to lose."""
    return replace(terms, ranked=False, unranked_reason=Unranked.RELAXED.value, pause_allowed=True)


CASUAL = register(
    Mode(
        kind="casual",
        # Translators: A kind of game: an ordinary one, on any deal.
        label=_("Casual"),
        terms=Terms(
            ranked=True,
            public=True,
            counts_on_profile=True,
            help_allowed=True,
            pause_allowed=True,
            undo_allowed=True,
        ),
        listed_live=True,
    )
)
DAILY = register(
    Mode(
        kind=DAILY_KIND,
        label=_("Daily"),
        terms=Terms(
            ranked=True,
            contest=True,
            public=True,
            counts_on_profile=True,
            help_allowed=True,
            undo_allowed=True,
        ),
        listed_live=True,
        history="games/modes/daily_history.html",
        give_up_warning=_("This is your one attempt at this daily."),
    )
)
PRACTICE = register(
    Mode(
        kind="practice",
        # Translators: A kind of game (a noun).
        label=_("Practice"),
        terms=Terms(
            unranked_reason="practice",
            public=True,
            help_allowed=True,
            pause_allowed=True,
            undo_allowed=True,
        ),
        listed_live=True,
        why_unranked=_("Practice games are not ranked."),
    )
)
RETRY = register(
    Mode(
        kind="retry",
        # Translators: A kind of game (a noun): another try at a mistake.
        label=_("Retry"),
        terms=Terms(unranked_reason="practice", undo_allowed=True, exercise=True),
        title=lambda game: str(game.retry),
        table="games/retry.html",
    )
)
