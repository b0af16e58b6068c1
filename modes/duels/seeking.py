"""What "Play anyone" does, and finding a player's own duel again."""

import datetime as dt
from functools import partial
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import User
from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.ids import is_id
from core.refusals import RateLimited
from games.coach.asking import asker_of
from games.dealing import stock
from modes.duels import deciding, pairing, starting
from modes.duels.beginners import take_easy_deal
from modes.duels.bots import Level
from modes.duels.models import Duel, Kind, Seek, Side, Unmatched
from modes.duels.pairing import level_for
from modes.duels.refusals import AlreadyPaired, NoSuchDuel
from modes.duels.selectors import duel_with, sides_of

# By then a worker would have paired a seek. If none runs, whoever reads the seek does.
OVERDUE = pairing.BOT_AFTER + dt.timedelta(seconds=1)


class Begun(NamedTuple):
    id: str
    is_new: bool = True


def play_anyone(visitor: Visitor, level: Level | None = None) -> Begun:
    """Starts a search, or a duel with a bot. Someone who has one under way is given that again."""
    try:
        starting.NEW_DUELS.spend(visitor)
    except RateLimited:
        if under_way := _under_way(visitor):
            return under_way
        raise
    if level or not visitor.user_id:
        return _race_a_bot(visitor, level)
    seek = partial(_seek, visitor, visitor.user_id)
    return stock.retry_when_stocked(stock.QUICK, asker_of(visitor), seek)


def cancel(visitor: Visitor, duel_id: str) -> None:
    seek_id, _ = own_id(visitor, duel_id)
    if not pairing.cancel(seek_id):
        raise AlreadyPaired().leading_to(Duel(id=seek_id).get_absolute_url())


def own_part(visitor: Visitor, duel_id: str) -> Seek | Side:
    """Returns the visitor's own seek or side, and refuses anyone else."""
    found = find(duel_id)
    if isinstance(found, Seek):
        if found.player_id == visitor.user_id:
            return found
    elif side := found.side_of(visitor):
        return side
    raise NoSuchDuel


def own_id(visitor: Visitor, duel_id: str) -> tuple[str, bool]:
    """Returns the id of `own_part`, for much less work, and whether that is a seek."""
    if is_id(duel_id):
        # In this order, since a seek can become a side between the two queries.
        if visitor.user_id and Seek.objects.filter(pk=duel_id, player=visitor.user_id).exists():
            return duel_id, True
        sides = sides_of(visitor).filter(duel__sides=duel_id).order_by("role")
        for side_id in sides.values_list("pk", flat=True):
            return side_id, False
    raise NoSuchDuel


def find(duel_id: str, *, as_stored: bool = False) -> Seek | Duel:
    """Returns a seek, or a duel by any side's id. Unless `as_stored`, it does what is overdue."""
    if not is_id(duel_id):
        raise NoSuchDuel
    if duel := duel_with(duel_id):
        return duel if as_stored else deciding.settled(duel)
    seek = Seek.objects.select_related("player").filter(pk=duel_id).first()
    if not seek:
        if duel := duel_with(duel_id):  # paired between the two queries
            return duel
        raise NoSuchDuel
    if as_stored or seek.is_cancelled or seek.waited < OVERDUE:
        return seek
    pairing.move_on(seek)
    return find(duel_id, as_stored=True)


def keep_guest_sides(guest_id: str, user: User, **kwargs: Any) -> None:
    """Gives a guest's duels to their new account. They stay unrated."""
    Side.objects.filter(guest_id=guest_id).update(player=user, guest_id="")


def _seek(visitor: Visitor, player_id: int) -> Begun:
    with one_at_a_time(pairing.LOCK):
        return _under_way(visitor) or Begun(pairing.seek_for(player_id).pk)


def _race_a_bot(visitor: Visitor, level: Level | None) -> Begun:
    deal = take_easy_deal(visitor) or stock.take_or_find(stock.QUICK, asker_of(visitor))
    bot = starting.play_for_bot(deal, level or level_for(visitor))
    side = Side(player_id=visitor.user_id, guest_id=visitor.guest_id)
    with one_at_a_time(pairing.LOCK):
        if under_way := _under_way(visitor):
            return under_way
        starting.start_against_bot(bot, side, Unmatched.PRACTICE if level else Unmatched.GUEST)
    return Begun(side.pk)


def _under_way(visitor: Visitor) -> Begun | None:
    """Returns the visitor's open seek or running duel. A seek that they left is cancelled."""
    if visitor.user_id:
        since = timezone.now() - pairing.STALE_AFTER
        seeks = Seek.objects.filter(player=visitor.user_id, is_cancelled=False)
        for seek_id, left_at in seeks.filter(created_at__gt=since).values_list("pk", "left_at"):
            if not left_at:
                return Begun(seek_id, is_new=False)
            pairing.cancel(seek_id)
    playing = sides_of(visitor).filter(
        entrant__status="", entrant__game__deadline__gt=timezone.now()
    )
    for duel_id in playing.exclude(duel__kind=Kind.CHALLENGE).values_list("duel", flat=True)[:1]:
        return Begun(duel_id, is_new=False)
    return None
