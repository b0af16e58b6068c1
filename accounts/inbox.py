"""What the site tells a player of other people's doings."""

import datetime as dt
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Notice
from core import prepared
from core.realtime import pubsub

PAGE_SIZE = 25
MOST_KEPT = 200
READ_KEPT_FOR, UNREAD_KEPT_FOR = dt.timedelta(days=30), dt.timedelta(days=90)

_PLAYERS_A_QUERY = 500
_LONGEST_TEXT = 50


def tell(
    recipient_id: int,
    kind: str,
    wording: str,
    *,
    about: str,
    sender_id: int | None = None,
    path: str = "",
    despite_block: bool = False,
) -> None:
    """Once for each `kind` and `about`, and as a rule not from someone the recipient blocks."""
    blocks = Block.objects.filter(blocker=recipient_id, blocked=sender_id)
    if sender_id and not despite_block and blocks.exists():
        return
    notice = Notice(
        recipient_id=recipient_id,
        sender_id=sender_id,
        kind=kind,
        subject=about,
        wording=wording,
        path=path,
    )
    Notice.objects.bulk_create([notice], ignore_conflicts=True)
    _announce(recipient_id)


def tell_each(wordings: Mapping[int, str], kind: str, *, about: str, path: str) -> None:
    """From the site itself, by the players' ids. In batches, so that moves are stored between."""
    told = list(wordings.items())
    for first in range(0, len(told), _PLAYERS_A_QUERY):
        batch = dict(told[first : first + _PLAYERS_A_QUERY])
        notices = (
            Notice(recipient_id=pk, kind=kind, subject=about, wording=wording, path=path)
            for pk, wording in batch.items()
        )
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
        for pk in batch:
            _announce(pk)


def as_wording(text: str) -> str:
    """A player's text, made fit for a wording: there braces mark fields, and room is short."""
    escaped = text.replace("{", "{{").replace("}", "}}")
    return escaped if len(escaped) <= _LONGEST_TEXT else as_wording(f"{text[:-2]}…")


def notices_of(user_id: int) -> QuerySet[Notice]:
    theirs = _leading_somewhere().filter(recipient=user_id)
    return theirs.select_related("sender").order_by("-created_at", "-pk")


def unread_count(user_id: int) -> int:
    """Every page asks."""
    rows = prepared.fetch("unread", lambda it: _unread_counts().filter(recipient=it), user_id)
    return int(rows[0][1]) if rows else 0


def unread_counts(user_ids: Collection[int]) -> dict[int, int]:
    ids, counts = list(user_ids), dict.fromkeys(user_ids, 0)
    for first in range(0, len(ids), _PLAYERS_A_QUERY):
        counts.update(_unread_counts().filter(recipient__in=ids[first : first + _PLAYERS_A_QUERY]))
    return counts


def mark_read(user_id: int, **which: Any) -> None:
    unread = Notice.objects.filter(recipient=user_id, is_read=False, **which)
    # Asked first, since on SQLite even an update of nothing holds up every player's moves.
    if unread.exists() and unread.update(is_read=True):
        _announce(user_id)


def withdraw(user_id: int, **which: Any) -> None:
    if Notice.objects.filter(recipient=user_id, **which).delete()[0]:
        _announce(user_id)


def withdraw_from_each(user_ids: QuerySet[Any, Any], **which: Any) -> None:
    """Deletes in one statement, since a public event can have thousands of players."""
    notices = Notice.objects.filter(recipient__in=user_ids, **which)
    unread = list(notices.filter(is_read=False).values_list("recipient", flat=True).distinct())
    notices.delete()
    for user_id in unread:
        _announce(user_id)


def forget_old() -> None:
    now = timezone.now()
    Notice.objects.filter(created_at__lt=now - UNREAD_KEPT_FOR).delete()
    Notice.objects.filter(created_at__lt=now - READ_KEPT_FOR, is_read=True).delete()
    sizes = Notice.objects.values("recipient").annotate(size=Count("pk"))
    for user_id in list(sizes.filter(size__gt=MOST_KEPT).values_list("recipient", flat=True)):
        theirs = Notice.objects.filter(recipient=user_id)
        theirs.exclude(pk__in=theirs.order_by("-created_at", "-pk")[:MOST_KEPT]).delete()


def topic_of(user_id: int) -> str:
    return f"inbox.{user_id}"


def _announce(user_id: int) -> None:
    pubsub.publish_on_commit(topic_of(user_id), {})


def _leading_somewhere() -> QuerySet[Notice]:
    """A banned or deleted player has no page."""
    return Notice.objects.filter(~Q(path="") | Q(sender__is_active=True))


def _unread_counts() -> QuerySet[Any, Any]:
    unread = _leading_somewhere().filter(is_read=False)
    return unread.values_list("recipient").annotate(Count("pk"))
