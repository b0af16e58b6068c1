"""Removing what nobody can want again."""

import datetime as dt
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Game, Layout

NEVER_PLAYED_FOR = dt.timedelta(days=2)
_BATCH = 200  # so that no transaction keeps players' moves waiting


def clean_up() -> None:
    _remove_unplayed_guest_games()
    _remove_unused_layouts()


def _remove_unplayed_guest_games() -> None:
    unplayed = Game.objects.filter(
        has_move=False, contest=False, player=None, started_at__lt=timezone.now() - NEVER_PLAYED_FOR
    ).exclude(result__moves__gt=0)  # an import can be won by Auto-finish alone
    while batch := list(unplayed.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            unplayed.filter(pk__in=batch).delete()


def _remove_unused_layouts() -> None:
    """Those of imports and rooms that have gone. A numbered deal's keeps its par."""
    users = {relation.name: None for relation in Layout._meta.related_objects}
    unused = Layout.objects.filter(number=None, **users)
    for pk in list(unused.values_list("pk", flat=True)):
        with suppress(IntegrityError):  # another process is doing the same
            unused.filter(pk=pk).delete()
