"""What "Race now" does, and finding a player's own duel again."""

import datetime as dt
from typing import NamedTuple

from django.utils import timezone

from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.ids import is_id
from games.coach.asking import asker_of
from modes.duels import deals, deciding, pairing, starting
from modes.duels.bots.choosing import level_for
from modes.duels.bots.levels import Level
from modes.duels.models import Duel, Kind, Seek, Side, Unmatched
from modes.duels.refusals import AlreadyPaired, NoSuchDuel
from modes.duels.selectors import duel_with, sides_of

_OVERDUE = pairing.BOT_AFTER + dt.timedelta(seconds=1)


class Begun(NamedTuple):
    id: str
    is_new: bool = True


def race_now(visitor: Visitor, level: Level | None = None) -> Begun:
    """A player who is seeking or racing already is given that duel again."""
    if under_way := _under_way(visitor):
        return under_way
    starting.NEW_DUELS.spend(visitor)
    if level or not visitor.user_id:
        return _race_a_bot(visitor, level)
    with deals.reserved(asker_of(visitor)) as take_deal, one_at_a_time(pairing.LOCK):
        if under_way := _under_way(visitor):
            return under_way
        pairing.find_person(seek := Seek.objects.create(player_id=visitor.user_id), take_deal)
    return Begun(seek.pk)


def cancel(visitor: Visitor, duel_id: str) -> None:
    if not pairing.cancel((own := own_part(visitor, duel_id, as_stored=True)).pk):
        raise AlreadyPaired().leading_to(Duel(id=own.pk).get_absolute_url())


def own_part(visitor: Visitor, duel_id: str, *, as_stored: bool = False) -> Seek | Side:
    found = find(duel_id, as_stored=as_stored)
    if isinstance(found, Seek):
        if found.player_id == visitor.user_id:
            return found
    elif side := found.side_of(visitor):
        return side
    raise NoSuchDuel


def find(duel_id: str, *, as_stored: bool = False) -> Seek | Duel:
    """By the id of any of its sides. What is overdue is done first, without waiting for a chore."""
    if not is_id(duel_id):
        raise NoSuchDuel
    if duel := duel_with(duel_id):
        return duel if as_stored else deciding.settled(duel)
    if not (seek := Seek.objects.select_related("player").filter(pk=duel_id).first()):
        if duel := duel_with(duel_id):  # paired between the two queries
            return duel
        raise NoSuchDuel
    if as_stored or seek.is_cancelled or seek.waited < _OVERDUE:
        return seek
    pairing.move_on(seek)
    return find(duel_id, as_stored=True)


def _race_a_bot(visitor: Visitor, level: Level | None) -> Begun:
    bot = starting.play_for_bot(deals.take(asker_of(visitor)), level or level_for(visitor))
    side = Side(player_id=visitor.user_id, guest_id=visitor.guest_id)
    with one_at_a_time(pairing.LOCK):
        if under_way := _under_way(visitor):
            return under_way
        starting.start_against_bot(bot, side, Unmatched.PRACTICE if level else Unmatched.GUEST)
    return Begun(side.pk)


def _under_way(visitor: Visitor) -> Begun | None:
    if visitor.user_id:
        since = timezone.now() - pairing.STALE_AFTER
        seeks = Seek.objects.filter(
            player=visitor.user_id, is_cancelled=False, created_at__gt=since
        )
        for seek_id, left_at in seeks.values_list("pk", "left_at"):
            if not left_at:
                return Begun(seek_id, is_new=False)
            pairing.cancel(seek_id)
    playing = sides_of(visitor).filter(
        entrant__status="", entrant__game__deadline__gt=timezone.now()
    )
    for duel_id in playing.exclude(duel__kind=Kind.CHALLENGE).values_list("duel", flat=True)[:1]:
        return Begun(duel_id, is_new=False)
    return None
