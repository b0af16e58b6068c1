"""Mining the site's own finished games.

The miner is a process apart from the solver's pool, so no hint ever queues behind it. It lives only
while there are games to look at.
"""

import atexit
import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core.database import release_connection
from games.access.listings import is_open_to_all
from games.engine.history import Status
from games.models import Game, Result
from games.play.endings import Change, Ending
from games.play.loaded import Play
from games.solver.answers import SolverFailed
from games.solver.workers.dispatch import Dispatcher, Priority
from modes.puzzles.finding.found import Harvest
from modes.puzzles.models import GameToMine, Mistake, Puzzle

EVERY_SECONDS = 60
GIVEN_UP_AFTER = dt.timedelta(days=3)  # a busy site finishes more games than it can mine
_CLAIM = dt.timedelta(minutes=30)
_TASKS = "modes.puzzles.finding.tasks"
_MOST_GUEST_GAMES = 20  # the latest losses, of those that a guest brings into an account
# A player who keeps their casual games private has only their contests looked at.
_IS_ALLOWED = Q(game__player__is_active=True) & (
    Q(game__contest=True) | Q(game__player__shows_casual_games=True)
)


def queue(ending: Ending, **kwargs: Any) -> None:
    game, result, change = ending
    if change is Change.ENDED and result.player_id and _is_worth_mining(game, result):
        GameToMine.objects.create(game_id=game.pk, is_lost=not result.is_won)


def queue_guest_losses(user: User, **kwargs: Any) -> None:
    """Queues the games that they lost as a guest, when there was nobody to keep a mistake for."""
    theirs = user.games.filter(started_signed_in=False, exercise=False, mistake=None)
    lost = theirs.filter(result__moves__gt=0).exclude(result__status=Status.WON)
    latest = lost.select_related("result").order_by("-started_at")[:_MOST_GUEST_GAMES]
    GameToMine.objects.bulk_create(
        [
            GameToMine(game=game, is_lost=True)
            for game in latest
            if _is_worth_mining(game, game.result)
        ],
        ignore_conflicts=True,
    )


def losses_waiting() -> QuerySet[GameToMine]:
    """The lost games that will be looked at for their players' mistakes."""
    return GameToMine.objects.filter(_IS_ALLOWED, is_lost=True)


def mine_games() -> None:
    """Lost games first, since their players may be waiting for them."""
    if not GameToMine.objects.exists():
        return
    old = timezone.now() - GIVEN_UP_AFTER
    GameToMine.objects.filter(queued_at__lt=old).exclude(game__embargo__lifts_at__gt=old).delete()
    if game := _claim_next():
        with _miner() as miner:
            while game and _mine(game, miner):
                game = _claim_next()


def _is_worth_mining(game: Game, result: Result) -> bool:
    """Not an import: anything can be typed in, such as a position from a contest elsewhere."""
    is_played_here = bool(result.moves) and not (game.imported or game.exercise)
    return is_played_here and not (game.is_long or game.is_by_token)


@contextmanager
def _miner() -> Iterator[Dispatcher]:
    miner = Dispatcher(_TASKS, workers=1, max_waiting=1, timeout=_CLAIM.total_seconds())
    atexit.register(miner.close)
    try:
        yield miner
    finally:
        atexit.unregister(miner.close)
        miner.close()


def _claim_next() -> Game | None:
    now = timezone.now()
    free = GameToMine.objects.filter(Q(claimed_at=None) | Q(claimed_at__lt=now - _CLAIM))
    due = free.exclude(game__embargo__lifts_at__gt=now).order_by("-is_lost", "-queued_at")
    while row := due.select_related("game__layout", "game__result").first():
        if free.filter(pk=row.pk).update(claimed_at=now):
            if is_open_to_all(row.game) or losses_waiting().filter(pk=row.pk).exists():
                return row.game
            row.delete()
    return None


def _mine(game: Game, miner: Dispatcher) -> bool:
    """Whether the miner is still there."""
    try:
        history = Play.load(game).history
        release_connection()
        search = miner.submit(Priority.BACKGROUND, "from_a_game", history.start, history.line)
        harvest = search.result()
    except Game.DoesNotExist:  # deleted, with its player's account
        return True
    except SolverFailed:  # the game comes up again when its claim runs out
        return False
    _store(game, harvest)
    return True


@transaction.atomic
def _store(game: Game, harvest: Harvest) -> None:
    # Its player may have deleted their account, or hidden their games, during the search.
    is_there = Game.objects.filter(pk=game.pk).select_for_update(no_key=True).exists()
    is_for_all, is_for_player = is_open_to_all(game), losses_waiting().filter(pk=game.pk).exists()
    was_queued = is_there and GameToMine.objects.filter(pk=game.pk).delete()[0]
    if not (was_queued and (is_for_all or is_for_player)):
        return
    # A club's cards are its members' own, so they make no puzzle for anyone else.
    puzzles = [Puzzle.of(found, Puzzle.Source.GAME) for found in harvest.puzzles if is_for_all]
    if blunder := harvest.blunder:
        owner_id = None if blunder.is_fair and is_for_all else game.player_id
        puzzles.append(Puzzle.of(blunder.found, Puzzle.Source.GAME, owner_id))
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
    if blunder:
        Mistake.objects.get_or_create(
            player_id=game.player_id,
            puzzle=puzzles[-1],
            defaults={"game": game, "move": blunder.move, "made_at": game.result.finished_at},
        )
