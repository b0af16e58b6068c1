"""Mining the site's own finished games for puzzles, and for their players' mistakes.

`GameToMine` lists the games that wait. A job mines the first of them, and adds a job for the next.
"""

import atexit
import datetime as dt
from functools import cache, partial
from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from core import jobs
from core.database import release_connection
from core.models import Job
from games.access.listings import is_open_to_all
from games.engine.history import Status
from games.models import Game, Result
from games.play.endings import Change, Ending
from games.play.loaded import Play
from games.solver import pool
from games.solver.workers.dispatch import Dispatcher
from games.solver.workers.turns import Priority, Search
from modes.puzzles.finding.found import Harvest
from modes.puzzles.models import GameToMine, Mistake, Puzzle

GIVEN_UP_AFTER = dt.timedelta(days=3)  # a busy site finishes more games than it can mine
_LONGEST_WAIT = dt.timedelta(hours=1)  # an embargo can lift early, with no game ending
_TIMEOUT_SECONDS = 1800  # the miner's own process runs only on a core that nobody wants
_PROCESS = "modes.puzzles.finding.sources"
_FUNCTION = "modes.puzzles.finding.sources:from_a_game"  # by name, since importing it loads Numba
_MOST_GUEST_GAMES = 20  # the latest losses, of those that a guest brings into an account
# A player who keeps their casual games private has only their contests looked at.
_IS_ALLOWED = Q(game__player__is_active=True) & (
    Q(game__contest=True) | Q(game__player__shows_casual_games=True)
)


def queue(ending: Ending, **kwargs: Any) -> None:
    """Queues a signed-in player's game as it ends, if it is worth mining."""
    game, result, change = ending
    if change is not Change.ENDED:
        return
    is_wanted = result.player_id and _is_worth_mining(game, result)
    if is_wanted:
        GameToMine.objects.create(game_id=game.pk, is_lost=not result.is_won)
    if is_wanted or game.embargo_id:  # anyone's ending may close a contest, and free its games
        _mine_next_minute()


def queue_guest_losses(user: User, **kwargs: Any) -> None:
    """Queues the games that a user lost as a guest, when there was nobody to keep a mistake for."""
    as_guest = user.games.filter(started_signed_in=False, exercise=False, mistake=None)
    lost = as_guest.filter(result__moves__gt=0).exclude(result__status=Status.WON)
    latest = lost.select_related("result").order_by("-started_at")[:_MOST_GUEST_GAMES]
    wanted = [game for game in latest if _is_worth_mining(game, game.result)]
    if wanted:
        rows = [GameToMine(game=game, is_lost=True) for game in wanted]
        GameToMine.objects.bulk_create(rows, ignore_conflicts=True)
        _mine_next_minute()


def losses_waiting() -> QuerySet[GameToMine]:
    """Returns the lost games that will be looked at for their players' mistakes."""
    return GameToMine.objects.filter(_IS_ALLOWED, is_lost=True)


@jobs.task("puzzles.mine", "Find puzzles in games")
def mine_next_game() -> jobs.Store:
    """Mines the first game that is ready, after dropping those that have waited too long."""
    old = timezone.now() - GIVEN_UP_AFTER
    GameToMine.objects.filter(queued_at__lt=old).exclude(game__embargo__lifts_at__gt=old).delete()
    game = _next_game()
    if not game:
        return _wait_for_embargoes
    try:
        harvest = _search(game)
    except Game.DoesNotExist:  # deleted, with its player's account
        return mine_next_game.enqueue
    except Exception:
        GameToMine.objects.filter(pk=game.pk).update(has_failed=True)
        raise
    return partial(_store_and_go_on, game, harvest)


def _is_worth_mining(game: Game, result: Result) -> bool:
    """Returns whether a person played the game on this site, and not at great length.

    An import could hold anything, such as a position from a contest elsewhere.
    """
    is_played_here = bool(result.moves) and not (game.imported or game.exercise)
    return is_played_here and not (game.is_long or game.is_by_token)


def _mine_next_minute() -> None:
    """Adds a job for the next whole minute, so that a minute's endings start the miner once."""
    this_minute = timezone.now().replace(second=0, microsecond=0)
    mine_next_game.enqueue(at=this_minute + dt.timedelta(minutes=1))


def _wait_for_embargoes() -> None:
    """Sees that a job is due when the first embargo on a waiting game lifts."""
    lifts_at = GameToMine.objects.aggregate(first=Min("game__embargo__lifts_at"))["first"]
    if lifts_at:
        due_at = min(lifts_at, timezone.now() + _LONGEST_WAIT)
        unclaimed = Job.objects.filter(task=mine_next_game.name, claims=0)
        if not unclaimed.filter(due_at__lte=due_at).exists():
            mine_next_game.enqueue(at=due_at)


def _next_game() -> Game | None:
    """Returns the first game under no embargo, dropping on the way those that are private.

    Losses come first, since their players may be waiting for them, and then the newest.
    """
    ready = GameToMine.objects.exclude(game__embargo__lifts_at__gt=timezone.now())
    ready = ready.order_by("has_failed", "-is_lost", "-queued_at")
    while row := ready.select_related("game__layout", "game__result").first():
        if is_open_to_all(row.game) or losses_waiting().filter(pk=row.pk).exists():
            return row.game
        row.delete()
    return None


def _search(game: Game) -> Harvest:
    """Returns what the solver finds in a game.

    The miner has a process of its own, with a lower priority than the pool's, so that no hint waits
    for it. Where the host limits the searches at once, it has the pool's spare time instead.
    """
    history = Play.load(game).history
    release_connection()
    call = (_FUNCTION, history.start, history.line)
    search: Search[Harvest]
    if pool.most_workers:
        search = pool.request_in_spare_time(*call)
    else:
        search = _own_process().submit(Priority.SPARE_TIME, *call)
    return search.result()


@cache
def _own_process() -> Dispatcher:
    """Returns the miner's dispatcher, whose process ends as soon as the games run out."""
    miner = Dispatcher(
        _PROCESS, workers=1, max_waiting=1, timeout=_TIMEOUT_SECONDS, kept=0, idle_seconds=2
    )
    atexit.register(miner.close)
    return miner


def _store_and_go_on(game: Game, harvest: Harvest) -> None:
    """Stores what a game gave, unless another worker has, and adds a job for the next game."""
    # Its player may have deleted their account, or hidden their games, during the search.
    if Game.objects.filter(pk=game.pk).select_for_update(no_key=True).exists():
        is_for_all = is_open_to_all(game)
        is_for_player = losses_waiting().filter(pk=game.pk).exists()
        was_queued, _ = GameToMine.objects.filter(pk=game.pk).delete()
        if not was_queued:
            return  # the other worker goes on alone, or they would both take the next game too
        if is_for_all or is_for_player:
            _store(game, harvest, is_for_all=is_for_all)
    mine_next_game.enqueue()


def _store(game: Game, harvest: Harvest, *, is_for_all: bool) -> None:
    """Stores the puzzles that a game gave, and its player's mistake."""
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
