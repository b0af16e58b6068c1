"""Keeping the solver off the deal of a contest that is still open, and of a ranked game."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.visitors import Visitor
from games import limits
from games.engine.boards import parse_board
from games.engine.likeness import Likeness, fingerprint, with_suits_exchanged
from games.engine.position import Position
from games.models import Contest, Daily, Game
from games.models.game import GameQuerySet
from games.play import log
from games.play.loaded import Play
from games.play.unfinished import PAGE_SIZE, unfinished_games, with_progress
from games.refusals import (
    ImportOfOpenContest,
    ImportOfOwnContest,
    NoHelpDuringContest,
    OnlyWatching,
)


def refuse_open_contest(visitor: Visitor, likeness: Likeness) -> None:
    """Refuses a position that is, or is close to, the deal of an open contest.

    Anyone could otherwise solve that deal with hints.
    """
    is_open = Q(embargo__lifts_at__gt=timezone.now())
    is_running = Exists(_unfinished_attempts().filter(embargo=OuterRef("embargo")))
    # A contest that onlookers may watch has no secret left once its last game has ended.
    # Private ones wait in their thousands, so between games they count only for their entrants.
    is_entered = Q(is_private=True, embargo__in=_attempts_of(visitor).values("embargo"))
    is_for_all = Q(is_private=False, embargo__open_to_outsiders=False)
    contests = Contest.objects.filter(is_open, is_for_all | is_entered | is_running)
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
    for game in streak_games:
        limits.spend_on_logs(visitor, game)
        history = Play.load(game).history
        if any(map(likeness.is_found_in, (history.start, history.position))):
            raise ImportOfOwnContest().leading_to(game.get_absolute_url())


def require_help_allowed(visitor: Visitor, game: Game) -> None:
    if game.imported:
        refuse_during_attempt(visitor)


def refuse_during_attempt(visitor: Visitor) -> None:
    """Refuses help with cards that the visitor brought, while they have a contest to finish.

    The cards could be a position from that contest. An attempt with no deadline may wait for
    years, so it does not count.
    """
    unfinished = _attempts_of(visitor).filter(result=None, embargo__lifts_at__gt=timezone.now())
    if game_id := unfinished.exclude(deadline=None).values_list("pk", flat=True).first():
        raise NoHelpDuringContest().leading_to(Game(pk=game_id).get_absolute_url())


def ranked_games_at(
    visitor: Visitor, likeness: Likeness, positions: Iterable[Position]
) -> list[Game]:
    """Returns the visitor's unfinished, ranked casual games that the positions belong to.

    One too near the win to show its deal counts only if a recent game stands just there.
    """
    if not visitor.user_id:
        return []
    ranked = Q(ranked=True, started_signed_in=True, contest=False, result=None)
    boards = dict(Game.objects.played_by(visitor).filter(ranked).values_list("pk", "layout__board"))
    found = {
        pk for pk, board in boards.items() if likeness.is_found_among([_fingerprint_of(board)])
    }
    if boards and likeness.is_too_late:
        shapes = {frozenset(form) for each in positions for form in with_suits_exchanged(each)}
        recent = log.with_last_entry(unfinished_games(visitor).filter(ranked))[:PAGE_SIZE]
        for game, _, position, *_ in with_progress(visitor, recent, PAGE_SIZE):
            if position and frozenset(position.columns) in shapes:
                found.add(game.pk)
    return list(Game.objects.in_bulk(found).values())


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
