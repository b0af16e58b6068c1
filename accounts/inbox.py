"""Players' inboxes: storing, counting and withdrawing notices.

An app stores a notice with `tell`, as a kind and raw values, and says with `declare` how each of
its kinds is worded. `accounts.notifications.notices` passes some kinds on by push or mail.
"""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import WORDINGS, Block, Notice, Wording
from core.realtime import pubsub

Values = Mapping[str, object]  # as JSON can hold them

PAGE_SIZE = 25
MOST_KEPT = 200
READ_KEPT_FOR, UNREAD_KEPT_FOR = dt.timedelta(days=30), dt.timedelta(days=90)

told = Signal()  # sent with a `kind`, and a query for those of its `notices` that are new

_PLAYERS_A_QUERY = 500
# A notice with no path leads to its sender's page, and a banned or deleted player has none.
_SHOWN = Notice.objects.filter(~Q(path="") | Q(sender__is_active=True))
_UNREAD = _SHOWN.filter(is_read=False)


def declare(wordings: Mapping[str, Wording], *, mode: str = "") -> None:
    """Registers the wording of each kind.

    With `mode`, they are that mode's own wordings of another app's kinds, and serve the notices
    that have it as their value "worded_by".
    """
    for kind, wording in wordings.items():
        if (kind, mode) in WORDINGS:
            raise ImproperlyConfigured(f"Two kinds of notice are called {kind!r}.")
        WORDINGS[kind, mode] = wording


def tell(
    recipient_id: int,
    kind: str,
    values: Values | None = None,
    *,
    about: str,
    sender_id: int | None = None,
    path: str = "",
    despite_block: bool = False,
) -> None:
    """Stores a notice, unless there is one of that `kind` and `about`, or its sender is blocked.

    It leads to `path`, or without one to its sender's page.
    """
    if not (path or sender_id):
        raise ValueError("A notice needs a path or a sender.")
    blocks = Block.objects.filter(blocker=recipient_id, blocked=sender_id)
    if despite_block or not sender_id or not blocks.exists():
        tell_each({recipient_id: values or {}}, kind, about=about, path=path, sender_id=sender_id)


def tell_each(
    values: Mapping[int, Values], kind: str, *, about: str, path: str, sender_id: int | None = None
) -> None:
    """Stores a notice for each player whose id is a key of `values`, whomever they block."""
    shared: dict[str, Any] = {"kind": kind, "subject": about, "path": path, "sender_id": sender_id}
    shared["created_at"] = timezone.now()  # which tells the new from those that were there
    for batch in _batches(values):  # so that moves are stored in between
        notices = [Notice(recipient_id=pk, values=values[pk], **shared) for pk in batch]
        with transaction.atomic(savepoint=False):
            Notice.objects.bulk_create(notices, ignore_conflicts=True)
            new = Notice.objects.filter(recipient__in=batch, **shared)
            told.send(Notice, kind=kind, notices=new)
        _announce(*batch)


def notices_of(user_id: int) -> QuerySet[Notice]:
    """Returns a player's notices, newest first."""
    return _SHOWN.filter(recipient=user_id).select_related("sender").order_by("-created_at", "-pk")


def as_json(notice: Notice) -> dict[str, Any]:
    """Returns a notice as the API and the download give it."""
    return {
        "kind": notice.kind,
        "text": notice.text,
        "url": notice.url,
        "at": notice.created_at,
        "read": notice.is_read,
    }


def unread_count(user_id: int) -> int:
    """Counts a player's unread notices. Every signed-in page does, so it is one indexed query."""
    return _UNREAD.filter(recipient=user_id).count()


def unread_counts(user_ids: Iterable[int]) -> dict[int, int]:
    """Counts the unread notices of many players, by their ids."""
    counts = dict.fromkeys(user_ids, 0)
    for batch in _batches(counts):
        unread = _UNREAD.filter(recipient__in=batch)
        counts.update(unread.values_list("recipient").annotate(Count("pk")))
    return counts


def mark_read(user_id: int, **lookups: Any) -> None:
    """Marks those of a player's notices that match `lookups` as read."""
    unread = Notice.objects.filter(recipient=user_id, is_read=False, **lookups)
    # Asked first, since on SQLite even an update of nothing holds up every player's moves.
    if unread.exists() and unread.update(is_read=True):
        _announce(user_id)


def withdraw(user_id: int, **lookups: Any) -> None:
    """Deletes those of a player's notices that match `lookups`."""
    deleted, _ = Notice.objects.filter(recipient=user_id, **lookups).delete()
    if deleted:
        _announce(user_id)


def withdraw_from_each(user_ids: QuerySet[Any, Any], **lookups: Any) -> None:
    """Withdraws from many players in one statement, since a public event can have thousands."""
    notices = Notice.objects.filter(recipient__in=user_ids, **lookups)
    with_unread = set(notices.filter(is_read=False).values_list("recipient", flat=True))
    notices.delete()
    _announce(*with_unread)


def forget_old() -> None:
    """Deletes the notices that are too old, and each inbox's oldest beyond `MOST_KEPT`."""
    now = timezone.now()
    Notice.objects.filter(created_at__lt=now - UNREAD_KEPT_FOR).delete()
    Notice.objects.filter(created_at__lt=now - READ_KEPT_FOR, is_read=True).delete()
    sizes = Notice.objects.values("recipient").annotate(size=Count("pk"))
    for user_id in list(sizes.filter(size__gt=MOST_KEPT).values_list("recipient", flat=True)):
        theirs = Notice.objects.filter(recipient=user_id)
        theirs.exclude(pk__in=theirs.order_by("-created_at", "-pk")[:MOST_KEPT]).delete()


def group_of(user_id: int) -> str:
    """Returns the name of the channel layer's group that a player's inbox sockets join."""
    return f"inbox.{user_id}"


def _announce(*user_ids: int) -> None:
    """Calls `inbox_changed` on these players' sockets, once the change is committed."""
    for user_id in user_ids:
        pubsub.publish_on_commit(group_of(user_id), {"type": "inbox.changed"})


def _batches(user_ids: Iterable[int]) -> Iterator[list[int]]:
    ids = list(user_ids)
    for first in range(0, len(ids), _PLAYERS_A_QUERY):
        yield ids[first : first + _PLAYERS_A_QUERY]
