"""Keeping the solver off the deal of a contest that is still open."""

from functools import lru_cache

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.visitors import Visitor
from games import limits
from games.engine.boards import parse_board
from games.engine.likeness import Likeness, fingerprint
from games.engine.position import Position
from games.models import Contest, Daily, Game
from games.models.game import GameQuerySet
from games.play.loaded import Play
from games.refusals import (
    ImportOfOpenContest,
    ImportOfOwnContest,
    NoHelpDuringContest,
    OnlyWatching,
)


def refuse_open_contest(visitor: Visitor, start: Position) -> None:
    """Refuses to import a position that is, or is close to, the deal of an open contest.

    Anyone could otherwise solve that deal with hints.
    """
    is_open = Q(embargo__lifts_at__gt=timezone.now())
    is_running = Exists(_unfinished_attempts().filter(embargo=OuterRef("embargo")))
    # A contest that onlookers may watch has no secret left once its last game has ended.
    # Private ones wait in their thousands, so between games they count only for their entrants.
    is_entered = Q(is_private=True, embargo__in=_attempts_of(visitor).values("embargo"))
    is_for_all = Q(is_private=False, embargo__open_to_outsiders=False)
    contests = Contest.objects.filter(is_open, is_for_all | is_entered | is_running)
    likeness = Likeness(start)
    boards = [
        board
        for rows in (Daily.objects.filter(is_open), contests)
        for board in rows.values_list("layout__board", flat=True)
    ]
    if likeness.is_found_among(list(map(_fingerprint_of, boards))):
        raise ImportOfOpenContest
    # A win streak's game has an embargo but no `Contest`. Its player keeps the solver on other
    # imports meanwhile, so its present position is compared as well as its deal.
    streak_games = _attempts_of(visitor).filter(is_open, result=None, deadline=None)
    for game in streak_games.select_related("layout"):
        limits.spend_on_logs(visitor, game)
        history = Play.load(game).history
        if any(map(likeness.is_found_in, (history.start, history.position))):
            raise ImportOfOwnContest().leading_to(game.get_absolute_url())


def require_help_allowed(visitor: Visitor, game: Game) -> None:
    """Refuses help on an imported game while the visitor has a contest to finish.

    The import could be a position from that contest. An attempt with no deadline may wait for
    years, so it does not count.
    """
    unfinished = _attempts_of(visitor).filter(result=None, embargo__lifts_at__gt=timezone.now())
    if game.imported and unfinished.exclude(deadline=None).exists():
        raise NoHelpDuringContest


def refuse_onlooker(visitor: Visitor, game: Game) -> None:
    if is_only_watching(visitor, game):
        raise OnlyWatching


def is_only_watching(visitor: Visitor, game: Game) -> bool:
    """Returns whether the game's contest is still running, and the visitor is not in it.

    Such onlookers get no solver, since one could be an entrant in another browser.
    """
    return (
        is_deal_of_watchable_contest(game)
        and not _attempts_of(visitor).filter(embargo=game.embargo).exists()
    )


def is_deal_of_watchable_contest(game: Game) -> bool:
    """Returns whether the game's deal is that of a running contest that outsiders may watch."""
    if not (game.embargo and game.embargo.open_to_outsiders and game.is_embargoed):
        return False
    return _unfinished_attempts().filter(embargo=game.embargo).exists()


@lru_cache(100_000)  # under 1 KB each; parsing a board costs ten times what comparing it does
def _fingerprint_of(board: str) -> int:
    return fingerprint(parse_board(board))


def _unfinished_attempts() -> GameQuerySet:
    return Game.objects.filter(contest=True, result=None)


def _attempts_of(visitor: Visitor) -> GameQuerySet:
    return Game.objects.played_by(visitor).filter(contest=True)
