"""Challenges: one player plays now, and a named rival within a week."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Block, User
from accounts.players import find_player
from accounts.relations import kept_apart_from
from accounts.visitors import Visitor
from core.database import one_at_a_time
from games.coach.asking import asker_of
from games.dealing import stock
from modes.duels import deciding, notices, refusals, starting
from modes.duels.beginners import take_easy_deal
from modes.duels.bots import LEVELS
from modes.duels.models import Duel, Kind, Role, Seek, Side, Unmatched
from modes.duels.seeking import Begun, own_part, play_anyone
from modes.duels.selectors import held_duel, open_challenges

MOST_OPEN = 20  # that one player has sent


def start_duel(visitor: Visitor, rival: str | None, bot: str | None) -> Begun:
    """Starts what a form or the API asks for: a challenge, a duel with a bot, or a search."""
    if rival is None:
        if bot is not None and bot not in LEVELS:
            raise refusals.NoSuchBot(levels=", ".join(LEVELS))
        return play_anyone(visitor, LEVELS[bot] if bot else None)
    if bot is not None:
        raise refusals.BotAndRival
    return challenge(visitor, rival)


def challenge(visitor: Visitor, name: str) -> Begun:
    if not visitor.user_id:
        raise refusals.SignInToChallenge
    rival = find_player(name)
    if rival.pk == visitor.user_id:
        raise refusals.ChallengingOneself
    if rival.is_demo:
        raise refusals.ChallengingDemo
    if rival.pk in kept_apart_from(visitor.user_id):
        raise refusals.NotToBeChallenged
    starting.NEW_DUELS.spend(visitor)
    send = partial(_send, visitor.user_id, rival)
    return stock.retry_when_stocked(stock.QUICK, asker_of(visitor), send)


def accept(visitor: Visitor, duel_id: str) -> None:
    with _answering(visitor, duel_id) as side:
        if side.entrant:  # a second click
            return
        if not side.duel.open_until:
            raise refusals.ChallengeClosed
        starting.take_on(side.duel, side)


def decline(visitor: Visitor, duel_id: str) -> None:
    with _answering(visitor, duel_id) as side:
        if side.entrant:
            raise refusals.AlreadyAccepted
        if side.duel.open_until:
            deciding.stop_waiting(side.duel, Unmatched.DECLINED)
        elif side.duel.unmatched != Unmatched.DECLINED:
            raise refusals.ChallengeClosed


def withdraw_those_blocked(block: Block, **kwargs: Any) -> None:
    """Withdraws the blocked player's challenges.

    The blocker's own stay, or a block would be a way to take back a bad attempt.
    """
    theirs = open_challenges().filter(player=block.blocker_id, duel__sides__player=block.blocked_id)
    for duel_id in list(theirs.values_list("duel", flat=True)):
        duel = held_duel(duel_id)
        if duel.open_until:
            deciding.stop_waiting(duel, Unmatched.WITHDRAWN)
            notices.withdraw_challenge(duel.first, block.blocker_id)


def _send(player_id: int, rival: User) -> Begun:
    with one_at_a_time(f"challenges of {player_id}"):
        sent = open_challenges().filter(
            duel__in=Side.objects.filter(player=player_id, role=Role.FIRST).values("duel"),
            duel__open_until__gt=timezone.now(),
        )
        if earlier := sent.filter(player=rival).first():
            if not earlier.duel.first.is_over:  # a second click
                return Begun(earlier.duel_id, is_new=False)
            url = earlier.duel.get_absolute_url()
            raise refusals.AlreadyChallenged(rival=rival.username).leading_to(url)
        if sent.count() >= MOST_OPEN:
            raise refusals.TooManyChallenges(most=MOST_OPEN)
        side = Side(player_id=player_id)
        deal = take_easy_deal(side.holder, Visitor(rival.pk)) or stock.take(stock.QUICK)
        starting.start_challenge(deal, side, rival.pk)
        notices.tell_of_challenge(side, rival.pk)
    return Begun(side.pk)


@contextmanager
def _answering(visitor: Visitor, duel_id: str) -> Iterator[Side]:
    """Yields the challenged player's side, under the duel's lock."""
    own = own_part(visitor, duel_id)
    try:
        if isinstance(own, Seek) or own.duel.kind != Kind.CHALLENGE or own.role != Role.SECOND:
            raise refusals.NotYoursToAnswer
        with transaction.atomic():
            yield held_duel(own.duel_id).by_role[Role.SECOND]
            notices.mark_seen(own)
    except refusals.DuelRefusal as refusal:
        raise refusal.leading_to(Duel(id=duel_id).get_absolute_url()) from None
