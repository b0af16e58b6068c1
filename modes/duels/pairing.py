"""Finding a rival: someone who is seeking now, then a recording, and then a bot.

A seek looks when it is made, and a job looks again at its later moments. Whoever comes in between
finds it by looking themselves. All of it holds one database lock, so nobody is paired twice.
"""

import datetime as dt
import logging
from enum import Enum, auto
from itertools import filterfalse
from math import log
from operator import attrgetter
from statistics import median

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.relations import kept_apart_from
from accounts.visitors import Visitor
from core import jobs
from core.database import one_at_a_time
from core.realtime import pubsub
from games.dealing import stock
from games.engine.history import Status
from games.engine.variants import STANDARD
from games.models import Game, Unranked
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY
from leaderboards.ratings.labels import rating_label, rating_label_of
from modes.duels import starting
from modes.duels.beginners import is_due_an_easy_deal, take_easy_deal
from modes.duels.bots import LEVELS, Level
from modes.duels.mode import DUEL
from modes.duels.models import ATTEMPT_LASTS, Kind, Role, Seek, Side, Unmatched, topic_of
from modes.duels.selectors import held_duel

logger = logging.getLogger(__name__)

LOCK = "pairing duels"
MOST_WAITING = 5  # of a player's attempts
NEAR_ENOUGH = 200  # rating points: someone further off is taken only after `WIDEN_AFTER`
WIDEN_AFTER = dt.timedelta(seconds=2)
BOT_AFTER = dt.timedelta(seconds=4)
RELOAD_TAKES = dt.timedelta(seconds=2)
STALE_AFTER = dt.timedelta(seconds=20)  # only an outage leaves one that long
_BEAT = dt.timedelta(seconds=0.5)
_RECORDINGS_COMPARED = 100  # the oldest
_RECENT_GAMES = 9  # by which a bot is chosen


class Found(Enum):
    """What a look for a person came to."""

    SETTLED = auto()  # the seek has a rival, or is no longer looking
    SOMEONE_FAR_OFF = auto()  # in rating, and so taken only after `WIDEN_AFTER`
    NOBODY = auto()


def seeking_now() -> QuerySet[Seek]:
    return Seek.objects.filter(is_cancelled=False).select_related("player__rating")


def seek_for(player_id: int) -> Seek:
    """Stores a seek, and pairs it at once if it can. The caller holds the lock."""
    seek = Seek.objects.create(player_id=player_id)
    if _find_person(seek.pk) is not Found.SETTLED:
        _pair_at(_next_moment(seek))
    return seek


@jobs.task("duels.pair", "Pair duels")
def pair_everyone() -> jobs.Store:
    """Moves on each seek whose moment has come, and queues itself for the next such moment."""
    for seek in list(seeking_now().order_by("created_at")):
        try:
            move_on(seek)
        except IntegrityError as error:  # an account was deleted just now; the rest go on
            logger.warning("%s will be tried again: %s", seek, error)

    def queue_the_next() -> None:
        if moments := [_next_moment(seek) for seek in Seek.objects.filter(is_cancelled=False)]:
            _pair_at(max(min(moments), timezone.now() + dt.timedelta.resolution))

    return queue_the_next


def _next_moment(seek: Seek) -> dt.datetime:
    """Returns when `move_on` next has something to do for the seek."""
    if seek.left_at:
        return seek.left_at + RELOAD_TAKES
    return seek.created_at + (BOT_AFTER if seek.has_widened else WIDEN_AFTER)


def move_on(seek: Seek) -> None:
    """Does what is due for the seek: looks for any rating, finds it a bot, or cancels it."""
    if _is_abandoned(seek):
        cancel(seek.pk)
    elif seek.left_at:
        return
    elif seek.waited >= BOT_AFTER:
        stock.retry_when_stocked(stock.QUICK, NOBODY, lambda: _pair_with_anyone(seek))
    elif seek.waited >= WIDEN_AFTER and not seek.has_widened:
        stock.retry_when_stocked(stock.QUICK, NOBODY, lambda: _widen(seek))


def cancel(seek_id: str) -> bool:
    """Cancels a seek. Returns False if it is gone, because pairing has made it a side."""
    with one_at_a_time(LOCK):
        pubsub.publish_on_commit(topic_of(seek_id), {})
        return bool(Seek.objects.filter(pk=seek_id).update(is_cancelled=True))


def forget_cancelled() -> None:
    Seek.objects.filter(created_at__lt=timezone.now() - dt.timedelta(days=1)).delete()


def _pair_at(moment: dt.datetime) -> None:
    """Queues the job on the next beat, so that a crowd's jobs are due together and run as one."""
    pair_everyone.enqueue(at=moment + -dt.timedelta(microseconds=moment.microsecond) % _BEAT)


def _widen(seek: Seek) -> None:
    with one_at_a_time(LOCK):
        if _still_looking(seek).update(has_widened=True):
            _find_person(seek.pk)


def _pair_with_anyone(seek: Seek) -> None:
    if not _still_looking(seek).exists():  # an earlier seek has just taken it
        return
    player = Visitor(seek.player_id)
    deal = take_easy_deal(player) or stock.take_or_find(stock.QUICK)
    bot = starting.play_for_bot(deal, level_for(player))
    with one_at_a_time(LOCK):
        if _find_person(seek.pk) is Found.NOBODY:  # a person still comes first
            is_full = _waiting().filter(player=seek.player_id).count() >= MOST_WAITING
            (side,) = _paired(seek)
            starting.start_against_bot(bot, side, Unmatched.TOO_MANY if is_full else None)


def _find_person(seek_id: str) -> Found:
    """Starts a live duel or a recording's, if there is one to be had. The caller holds the lock."""
    seeks = seeking_now().filter(left_at=None).order_by("created_at").in_bulk()
    seek = seeks.get(seek_id)
    if not seek:
        return Found.SETTLED
    apart = {seek.player_id, *kept_apart_from(seek.player_id)}
    own = rating_label_of(seek.player).value

    def gap_to(other: Seek) -> int:
        return abs(rating_label_of(other.player).value - own)

    others = (other for other in seeks.values() if other.player_id not in apart)
    nearest = min(filterfalse(_is_abandoned, others), key=gap_to, default=None)
    if not nearest:
        return Found.SETTLED if _take_recording(seek, apart, own) else Found.NOBODY
    if gap_to(nearest) > NEAR_ENOUGH and max(seek.waited, nearest.waited) < WIDEN_AFTER:
        return Found.SOMEONE_FAR_OFF
    earlier, later = sorted([seek, nearest], key=attrgetter("created_at"))
    easy = take_easy_deal(Visitor(earlier.player_id), Visitor(later.player_id))
    starting.start_live(easy or stock.take(stock.QUICK), *_paired(earlier, later))
    return Found.SETTLED


def _take_recording(seek: Seek, apart: set[int], rating: int) -> bool:
    finished = _waiting().filter(player__is_active=True).exclude(entrant__status="")
    oldest = finished.exclude(player__in=apart).order_by("duel__open_until")
    if is_due_an_easy_deal(Visitor(seek.player_id)):
        oldest = oldest.filter(duel__contest__layout__difficulty=Difficulty.EASY)
    rows = oldest.values_list("duel", "player__rating__value")[:_RECORDINGS_COMPARED]
    for duel_id, _ in sorted(rows, key=lambda row: abs(rating_label(row[1], 0).value - rating)):
        duel = held_duel(duel_id)
        if duel.open_until:  # it may have been voided since
            starting.take_on(duel, *_paired(seek))
            return True
    return False


def _waiting() -> QuerySet[Side]:
    """Returns the attempts that wait for a person, or will once they are over."""
    against_bots = Side.objects.filter(role=Role.FIRST, duel__kind=Kind.BOT)
    return against_bots.filter(duel__closed_at=None, duel__open_until__gt=timezone.now())


def _still_looking(seek: Seek) -> QuerySet[Seek]:
    return Seek.objects.filter(pk=seek.pk, is_cancelled=False, left_at=None)


def _paired(*seeks: Seek) -> list[Side]:
    """Deletes the seeks, and returns the unsaved sides that take their places."""
    Seek.objects.filter(pk__in=[seek.pk for seek in seeks]).delete()
    return [Side(id=seek.pk, player_id=seek.player_id) for seek in seeks]


def _is_abandoned(seek: Seek) -> bool:
    has_left = seek.left_at is not None and timezone.now() - seek.left_at >= RELOAD_TAKES
    return has_left or seek.waited > STALE_AFTER or not seek.player.is_active


def level_for(visitor: Visitor) -> Level:
    """Returns the bot nearest to the visitor's recent times. On a quiet site no rating moves."""
    games = Game.objects.played_by(visitor).filter(
        counts_on_profile=True, result__assisted=False, result__variant=str(STANDARD), has_move=True
    )
    games = games.exclude(unranked_reason=Unranked.RELAXED)  # nobody was in a hurry
    recent = games.order_by("-started_at").values_list(
        "kind", "result__status", "result__elapsed_ms"
    )
    failure = ATTEMPT_LASTS.total_seconds()
    seconds = [
        elapsed_ms / 1000 if status == Status.WON else failure
        for kind, status, elapsed_ms in recent[:_RECENT_GAMES]
        if status == Status.WON or kind == DUEL.kind
    ]
    usual = max(median(seconds) if seconds else failure, 1)
    return min(LEVELS.values(), key=lambda level: abs(log(level.usual_seconds / usual)))
