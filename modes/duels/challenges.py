"""Challenges: one player plays now, and a named rival within a week."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Block
from accounts.players import find_player
from accounts.relations import kept_apart_from
from accounts.visitors import Visitor
from core.database import one_at_a_time
from games.coach.asking import asker_of
from modes.duels import deals, deciding, notices, starting
from modes.duels.models import Duel, Kind, Role, Side, Unmatched
from modes.duels.refusals import (
    AlreadyAccepted,
    AlreadyChallenged,
    ChallengeClosed,
    ChallengingDemo,
    ChallengingOneself,
    DuelRefusal,
    NotToBeChallenged,
    NotYoursToAnswer,
    SignInToChallenge,
    TooManyChallenges,
)
from modes.duels.seeking import Begun, own_part
from modes.duels.selectors import held_duel, open_challenges

MOST_OPEN = 20  # that one player has sent


def challenge(visitor: Visitor, name: str) -> Begun:
    if not visitor.user_id:
        raise SignInToChallenge
    rival = find_player(name)
    if rival.pk == visitor.user_id:
        raise ChallengingOneself
    if rival.is_demo:
        raise ChallengingDemo
    if rival.pk in kept_apart_from(visitor.user_id):
        raise NotToBeChallenged
    starting.NEW_DUELS.spend(visitor)
    with (
        deals.reserved(asker_of(visitor)) as take_deal,
        one_at_a_time(f"challenges of {visitor.user_id}"),
    ):
        sent = open_challenges().filter(
            duel__in=Side.objects.filter(player=visitor.user_id, role=Role.FIRST).values("duel"),
            duel__open_until__gt=timezone.now(),
        )
        if earlier := sent.filter(player=rival).first():
            if not earlier.duel.first.is_over:  # a second click
                return Begun(earlier.duel_id, is_new=False)
            raise AlreadyChallenged(rival=rival.username).leading_to(
                earlier.duel.get_absolute_url()
            )
        if sent.count() >= MOST_OPEN:
            raise TooManyChallenges(most=MOST_OPEN)
        starting.start_challenge(take_deal(), side := Side(player_id=visitor.user_id), rival.pk)
        notices.tell_of_challenge(side, rival.pk)
    return Begun(side.pk)


def accept(visitor: Visitor, duel_id: str) -> None:
    with _answering(visitor, duel_id) as side:
        if side.entrant:  # a second click
            return
        if not side.duel.open_until:
            raise ChallengeClosed
        starting.take_on(side.duel, side)


def decline(visitor: Visitor, duel_id: str) -> None:
    with _answering(visitor, duel_id) as side:
        if side.entrant:
            raise AlreadyAccepted
        if side.duel.open_until:
            deciding.stop_waiting(side.duel, Unmatched.DECLINED)
        elif side.duel.unmatched != Unmatched.DECLINED:
            raise ChallengeClosed


def withdraw_those_blocked(block: Block, **kwargs: Any) -> None:
    """Not the blocker's own, or a block would be a way to take back a bad attempt."""
    theirs = open_challenges().filter(player=block.blocker_id, duel__sides__player=block.blocked_id)
    for duel_id in list(theirs.values_list("duel", flat=True)):
        if (duel := held_duel(duel_id)).open_until:
            deciding.stop_waiting(duel, Unmatched.WITHDRAWN)
            notices.withdraw_challenge(duel.first, block.blocker_id)


@contextmanager
def _answering(visitor: Visitor, duel_id: str) -> Iterator[Side]:
    own = own_part(visitor, duel_id)
    try:
        if not (
            isinstance(own, Side) and own.duel.kind == Kind.CHALLENGE and own.role == Role.SECOND
        ):
            raise NotYoursToAnswer
        with transaction.atomic():
            yield held_duel(own.duel_id).by_role[Role.SECOND]
            notices.mark_seen(own)
    except DuelRefusal as refusal:
        raise refusal.leading_to(Duel(id=duel_id).get_absolute_url()) from None
