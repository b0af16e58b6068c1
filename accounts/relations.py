"""Following and blocking."""

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils.translation import gettext_lazy

from accounts import inbox
from accounts.models import Block, Follow, User
from accounts.refusals import BlockingOneself, TooManyBlocks, TooManyFollows

MOST_FOLLOWS = MOST_BLOCKS = 500

player_blocked = Signal()  # sent with `block`, in its transaction

inbox.declare({"follower": gettext_lazy("{sender} started following you.")})


def follow(user: User, player: User) -> None:
    """Makes `user` a follower of `player`, who is told. Following oneself does nothing."""
    if user.follows.exclude(followed=player).count() >= MOST_FOLLOWS:
        raise TooManyFollows(most=MOST_FOLLOWS)
    if player != user:
        with transaction.atomic():
            _, is_new = Follow.objects.get_or_create(follower=user, followed=player)
            if is_new:
                inbox.tell(player.pk, "follower", about=str(user.pk), sender_id=user.pk)


def unfollow(user: User, player: User) -> None:
    user.follows.filter(followed=player).delete()


def block(user: User, player: User) -> None:
    if player == user:
        raise BlockingOneself
    if user.blocks.exclude(blocked=player).count() >= MOST_BLOCKS:
        raise TooManyBlocks(most=MOST_BLOCKS)
    with transaction.atomic():
        made, _ = Block.objects.get_or_create(blocker=user, blocked=player)
        player_blocked.send(sender=Block, block=made)


def unblock(user: User, player: User) -> None:
    user.blocks.filter(blocked=player).delete()


def blocked_by(user_id: int | None) -> set[int]:
    """Returns the ids that the player blocks. Pages use only these, so no block is given away."""
    if not user_id:
        return set()
    return set(Block.objects.filter(blocker=user_id).values_list("blocked", flat=True))


def kept_apart_from(user_id: int) -> set[int]:
    """Returns the ids of those whom the player blocks, and of those who block them."""
    blocks = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair} - {user_id}
