"""A player's commonest kind of mistake, counted over their latest reviewed games."""

from typing import NamedTuple

from django.core.cache import cache
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.coach.review.mistakes import Kind, mistakes_in
from games.engine.history import LogEntry, fold
from games.models import Game
from games.models.game import LONG_LOG, GameQuerySet
from games.play import log
from modes.lessons.course import LESSONS

MOST_GAMES = 20
_CACHE_SECONDS = 24 * 3600


class Habit(NamedTuple):
    """A group of related kinds of mistake, and the lesson that teaches how to avoid them."""

    name: str | Promise
    lesson: str  # its slug
    kinds: set[Kind]

    @property
    def lesson_title(self) -> str:
        return str(LESSONS[self.lesson].title)


# A tie goes to the earlier.
HABITS = (
    Habit(_("Filling the free cells"), "keeping-cells", {Kind.FILLED_LAST_CELL, Kind.SPENT_CELLS}),
    Habit(_("Spending empty columns"), "empty-columns", {Kind.GAVE_UP_COLUMN, Kind.SPENT_COLUMN}),
    Habit(_("Burying the cards that go home next"), "buried-aces", {Kind.BURIED_CARD}),
    Habit(_("Sending cards home too soon"), "holding-back", {Kind.SENT_HOME_EARLY}),
    Habit(_("Covering cards that are still needed"), "building", {Kind.COVERED_CARD}),
    Habit(_("Moving cards to and fro"), "runs", {Kind.CHANGED_NOTHING, Kind.MOVED_TWICE}),
)


class Tally(NamedTuple):
    """How many games were reviewed, and how many of them show a habit."""

    reviewed: int
    habit: Habit | None = None
    games: int = 0  # that show it


def commonest_mistake(games: GameQuerySet) -> Tally:
    """Returns the tally of the habit that most of the latest reviewed games show.

    Each game counts once for a habit, so that one bad game cannot outweigh the rest.
    """
    reviewed = games.filter(review__findings__isnull=False, log_length__lte=LONG_LOG)
    latest = reviewed.select_related("layout", "review").order_by("-started_at")[:MOST_GAMES]
    found = _kinds_in_each(list(latest))
    tallies = (
        Tally(len(found), habit, sum(bool(habit.kinds & kinds) for kinds in found))
        for habit in HABITS
    )
    commonest = max(tallies, key=lambda tally: tally.games)
    return commonest if commonest.games else Tally(len(found))


def _kinds_in_each(games: list[Game]) -> list[set[Kind]]:
    """Returns the kinds of mistake in each game. They are cached, as a review never changes."""
    by_key = {f"mistakes:{game.pk}": game for game in games}
    known = cache.get_many(by_key)
    missing = {key: game for key, game in by_key.items() if key not in known}
    logs = log.read_each(missing.values())
    fresh = {key: _kinds_in(game, logs[game.pk]) for key, game in missing.items()}
    cache.set_many(fresh, _CACHE_SECONDS)
    return list((known | fresh).values())


def _kinds_in(game: Game, entries: list[LogEntry]) -> set[Kind]:
    mistakes = mistakes_in(fold(game.layout.position, entries), game.review.findings)
    return {mistake.reason(is_own=True)["kind"] for mistake in mistakes}
