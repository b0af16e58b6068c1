"""Finding a rival: someone who is seeking now, then a recording, and then a bot.

All of it holds one lock across processes, so nobody is paired twice.
"""

import datetime as dt
import logging
from collections.abc import Callable

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.relations import kept_apart_from
from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.realtime import pubsub
from leaderboards.ratings.badges import badge, badge_of
from modes.duels import deals, starting
from modes.duels.bots.choosing import level_for
from modes.duels.models import Duel, Kind, Role, Seek, Side, Unmatched, topic_of
from modes.duels.selectors import held_duel

logger = logging.getLogger(__name__)

LOCK = "pairing duels"
MOST_WAITING = 5  # of a player's attempts
NEAR_ENOUGH = 200  # rating points: someone further off is taken only after `WIDEN_AFTER`
WIDEN_AFTER = dt.timedelta(seconds=2)
BOT_AFTER = dt.timedelta(seconds=4)
RELOAD_TAKES = dt.timedelta(seconds=2)
STALE_AFTER = dt.timedelta(seconds=20)  # only an outage leaves one that long
_RECORDINGS_COMPARED = 100  # the oldest


def seeking_now() -> QuerySet[Seek]:
    return Seek.objects.filter(is_cancelled=False).select_related("player__rating")


def pair_everyone() -> None:
    for seek in list(seeking_now().order_by("created_at")):
        try:
            move_on(seek)
        except IntegrityError as error:  # an account was deleted just now; the rest go on
            logger.warning("%s will be tried again: %s", seek, error)


def move_on(seek: Seek) -> None:
    """It looks only twice more, since whoever comes meanwhile finds it by looking themselves."""
    if _is_abandoned(seek):
        cancel(seek.pk)
    elif seek.left_at:
        return
    elif seek.waited >= BOT_AFTER:
        _pair_with_anyone(seek)
    elif seek.waited >= WIDEN_AFTER and not seek.has_widened:
        with deals.reserved() as take_deal, one_at_a_time(LOCK):
            if held := _held(seek):
                Seek.objects.filter(pk=seek.pk).update(has_widened=True)
                find_person(held, take_deal)


def find_person(seek: Seek, take_deal: Callable[[], deals.Deal]) -> bool:
    """Whether it has one, or is to wait a moment for one. The caller holds the lock."""
    apart, own = {seek.player_id, *kept_apart_from(seek.player_id)}, badge_of(seek.player).value

    def gap_to(other: Seek) -> int:
        return abs(badge_of(other.player).value - own)

    others = seeking_now().filter(left_at=None).exclude(player__in=apart).order_by("created_at")
    if not (
        nearest := min((it for it in others if not _is_abandoned(it)), key=gap_to, default=None)
    ):
        return _take_recording(seek, apart, own)
    if gap_to(nearest) <= NEAR_ENOUGH or max(seek.waited, nearest.waited) >= WIDEN_AFTER:
        earlier, later = sorted([seek, nearest], key=lambda it: it.created_at)
        starting.start_live(take_deal(), _paired(earlier), _paired(later))
    return True


def cancel(seek_id: str) -> bool:
    """False if it has been paired."""
    with one_at_a_time(LOCK):
        pubsub.publish_on_commit(topic_of(seek_id), {})
        return bool(Seek.objects.filter(pk=seek_id).update(is_cancelled=True))


def forget_cancelled() -> None:
    Seek.objects.filter(created_at__lt=timezone.now() - dt.timedelta(days=1)).delete()


def _pair_with_anyone(seek: Seek) -> None:
    bot = starting.play_for_bot(deals.take(), level_for(Visitor(seek.player_id)))
    with deals.reserved() as take_deal, one_at_a_time(LOCK):  # a person still comes first
        if (held := _held(seek)) and not find_person(held, take_deal):
            is_full = _waiting().filter(player=seek.player_id).count() >= MOST_WAITING
            starting.start_against_bot(bot, _paired(held), Unmatched.TOO_MANY if is_full else None)


def _take_recording(seek: Seek, apart: set[int], rating: int) -> bool:
    finished = _waiting().filter(player__is_active=True).exclude(entrant__status="")
    oldest = finished.exclude(player__in=apart).order_by("duel__open_until")
    rows = oldest.values_list("duel", "player__rating__value")[:_RECORDINGS_COMPARED]
    for duel_id, _ in sorted(rows, key=lambda row: abs(badge(row[1], 0).value - rating)):
        duel: Duel = held_duel(duel_id)
        if duel.open_until:  # it may have been voided since
            starting.take_on(duel, _paired(seek))
            return True
    return False


def _waiting() -> QuerySet[Side]:
    """The attempts that wait for a person, or will once they are over."""
    is_open = {"duel__closed_at": None, "duel__open_until__gt": timezone.now()}
    return Side.objects.filter(role=Role.FIRST, duel__kind=Kind.BOT, **is_open)


def _held(seek: Seek) -> Seek | None:
    return seeking_now().filter(pk=seek.pk, left_at=None).first()


def _paired(seek: Seek) -> Side:
    Seek.objects.filter(pk=seek.pk).delete()
    return Side(id=seek.pk, player_id=seek.player_id)


def _is_abandoned(seek: Seek) -> bool:
    has_left = seek.left_at is not None and timezone.now() - seek.left_at > RELOAD_TAKES
    return has_left or seek.waited > STALE_AFTER or not seek.player.is_active
