"""Starting a try at a puzzle, or going back to one that is open."""

from typing import Any

from django.db import IntegrityError, transaction

from accounts.models import User
from accounts.visitors import Visitor
from games import limits
from games.dealing import dailies
from games.dealing.creating import Started, create_game
from games.limits import NEW_GAMES
from games.models import Layout
from games.play.loaded import Play
from modes.puzzles import choosing
from modes.puzzles.finding.found import Theme
from modes.puzzles.mode import PUZZLE
from modes.puzzles.models import Attempt, AttemptQuerySet, Puzzle
from modes.puzzles.ratings import settle
from modes.puzzles.refusals import (
    NoMistakeLeft,
    NoPuzzleLeft,
    NoPuzzleOfThatTheme,
    SignInForMistakes,
    ThemeWithoutNext,
)

NEXT, DAILY, MISTAKE = "next", "daily", "mistake"
_MOST_SETTLED = 10  # by one request


def start_puzzle(visitor: Visitor, which: str, theme: Theme | None) -> Started:
    """Starts or resumes a try. `which` is "next", "daily", "mistake" or a puzzle's id."""
    if which == NEXT:
        return _start_next(visitor, theme)
    if theme:
        raise ThemeWithoutNext
    if which == MISTAKE:
        return _start_mistake(visitor)
    if which != DAILY:
        return _start(visitor, choosing.find_puzzle(visitor, which))
    puzzle = choosing.puzzle_of_the_day(dailies.today())
    if not puzzle:
        raise NoPuzzleLeft
    return _start(visitor, puzzle, is_of_the_day=True)


def open_first_try(visitor: Visitor, theme: Theme | None = None) -> Started | None:
    """Returns the visitor's first try at some puzzle that is still open, if there is one."""
    theirs = Attempt.objects.by(visitor).filter(is_first=True).exclude(series=MISTAKE)
    return open_try(visitor, theirs.filter(puzzle__themes__contains=theme or ""))


def keep_guest_attempts(guest_id: str, user: User, **kwargs: Any) -> None:
    """Moves a guest's tries to the account that they signed in to. They stay unrated."""
    attempts = Attempt.objects.filter(guest_id=guest_id)
    attempts.filter(puzzle__in=user.puzzle_attempts.values("puzzle")).update(is_first=False)
    attempts.update(player=user, guest_id="")


def _start_next(visitor: Visitor, theme: Theme | None) -> Started:
    """Resumes the open first try, or else starts a new puzzle near the visitor's level."""
    if started := open_first_try(visitor, theme):
        return started
    puzzle = choosing.near_their_level(visitor, theme)
    if started := open_first_try(visitor, theme):  # a double click, or a second tab
        return started
    if not puzzle:
        raise NoPuzzleOfThatTheme if theme else NoPuzzleLeft
    return _start(visitor, puzzle, series=theme or "")


def _start_mistake(visitor: Visitor) -> Started:
    """Resumes or starts a try at the next of the player's own mistakes."""
    if not visitor.user_id:
        raise SignInForMistakes
    if started := open_try(visitor, Attempt.objects.by(visitor).filter(series=MISTAKE)):
        return started
    mistake = choosing.mistakes_of(visitor.user_id).first()
    if not mistake or mistake.is_put_right:
        raise NoMistakeLeft
    return _start(visitor, mistake.puzzle, series=MISTAKE)


def _start(
    visitor: Visitor, puzzle: Puzzle, series: str = "", *, is_of_the_day: bool = False
) -> Started:
    """Resumes the open try at this puzzle, or else starts one, rated if it is a fair first."""
    tries = Attempt.objects.by(visitor).filter(puzzle=puzzle)
    last = tries.order_by("started_at").last()
    started = open_try(visitor, tries) if last else None
    if started:
        return started
    NEW_GAMES.spend(visitor, only_once=is_of_the_day and not last)
    # They have met it in their own game, and perhaps in its review.
    is_own = visitor.user_id and puzzle.mistakes.filter(player=visitor.user_id).exists()
    is_person = bool(visitor.user_id) and not visitor.by_token
    if not series:
        series = last.series if last else MISTAKE if is_own else ""
    try:
        with transaction.atomic():
            layout = Layout.of(puzzle.position)
            layout.save()
            game = create_game(visitor, PUZZLE, layout)
            Attempt.objects.create(
                game=game,
                puzzle=puzzle,
                player_id=visitor.user_id,
                guest_id=visitor.guest_id,
                series=series,
                is_first=not last,
                is_rated=is_person and not (last or is_own or puzzle.owner_id),
            )
    except IntegrityError:
        if started := open_try(visitor, tries):  # the other half of a double click
            return started
        raise
    return Started(game)


def open_try(visitor: Visitor, attempts: AttemptQuerySet) -> Started | None:
    """Returns the latest of `attempts` that is open, settling on the way those that are decided."""
    unsettled = attempts.filter(outcome="", puzzle__is_withdrawn=False).order_by("-started_at")
    for attempt in unsettled.select_related("puzzle", "game__layout")[:_MOST_SETTLED]:
        limits.spend_on_logs(visitor, attempt.game)
        play = Play.load(attempt.game)
        if not settle(attempt, play):
            return Started(attempt.game, is_new=False, play=play)
    return None
