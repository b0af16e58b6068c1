"""Passing an inbox's notices on to a player who is away. A mode names its kinds with `pass_on`."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Block, Delivery, Notice, Topic
from accounts.notifications import deliveries, messages
from accounts.notifications.messages import Message
from accounts.notifications.routes import routes_to

# To one player in a day. The rest are only in the inbox. Clubs' notices have no sender, and count
# as from one.
MOST_FROM_ONE, MOST_IN_ALL = 5, 20
WORTH_SENDING_FOR = dt.timedelta(hours=23)

_topics: dict[str, Topic] = {}  # by kind


def pass_on(topic: Topic, *kinds: str) -> None:
    """Sends the notices of these kinds to the players who have asked for the topic."""
    _topics.update(dict.fromkeys(kinds, topic))
    messages.register(topic, _write)


def queue(kind: str, notices: QuerySet[Notice], **kwargs: Any) -> None:
    """Queues those of some new notices that are asked for, and within their player's limits."""
    if not (topic := _topics.get(kind)):
        return
    asked_for = notices.filter(**{f"recipient__chosen_preferences__{topic}": True})
    wanted = {notice.recipient: notice for notice in asked_for.select_related("recipient")}
    routes, sent = routes_to(wanted), _sent_lately([user.pk for user in wanted])
    queued: list[Delivery] = []
    for user, notice in wanted.items():
        if _has_room(sent[user.pk], notice):
            queued += deliveries.one_for_each(
                routes[user.pk],
                user=user,
                topic=topic,
                notice_id=notice.pk,
                sender_id=notice.sender_id,
                expires_at=notice.created_at + WORTH_SENDING_FOR,
            )
    deliveries.add(queued)


def _sent_lately(user_ids: Sequence[int]) -> defaultdict[int, dict[int | None, int | None]]:
    """Returns the notices that went to each player in the last day, each with its sender's id."""
    lately = Delivery.objects.filter(
        user__in=user_ids, created_at__gt=timezone.now() - deliveries.KEPT_FOR
    ).exclude(notice_id=None)
    sent: defaultdict[int, dict[int | None, int | None]] = defaultdict(dict)
    for user_id, notice_id, sender_id in lately.values_list("user", "notice_id", "sender"):
        sent[user_id][notice_id] = sender_id
    return sent


def _has_room(sent: dict[int | None, int | None], notice: Notice) -> bool:
    from_the_same = list(sent.values()).count(notice.sender_id)
    return notice.pk not in sent and from_the_same < MOST_FROM_ONE and len(sent) < MOST_IN_ALL


def _write(batch: Sequence[Delivery]) -> dict[int, Message]:
    """Words the notices that are still there and unread, and not from someone blocked or banned."""
    blocks = Block.objects.filter(blocker=OuterRef("recipient"), blocked=OuterRef("sender"))
    unread = Notice.objects.filter(~Exists(blocks), is_read=False).exclude(sender__is_active=False)
    found = unread.select_related("sender").in_bulk({delivery.notice_id for delivery in batch})
    return {
        delivery.pk: Message(notice.text, notice.url, notice.subject, delivery.expires_at)
        for delivery in batch
        if (notice := found.get(delivery.notice_id))
    }
