"""Removing what nobody can want again."""

import datetime as dt
import time
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Game, Layout

NEVER_PLAYED_FOR = dt.timedelta(days=2)
_BATCH = 50  # so that no transaction keeps players' moves waiting
_REST_SECONDS = 0.05  # SQLite has no queue for its lock, so moves need the gaps


def clean_up() -> None:
    _remove_unplayed_guest_games()
    _remove_unused_layouts()


def _remove_unplayed_guest_games() -> None:
    """Deletes guests' old games that have no move."""
    old = timezone.now() - NEVER_PLAYED_FOR
    guests = Game.objects.filter(contest=False, player=None, started_at__lt=old)
    guests = guests.exclude(guest_id="")  # a game that has seats waits for ever
    # Found once, since looking again for each batch would pass all that stay each time.
    found = list(guests.filter(has_move=False).values_list("pk", flat=True))
    for first in range(0, len(found), _BATCH):
        if first:
            time.sleep(_REST_SECONDS)
        batch = Game.objects.filter(pk__in=found[first : first + _BATCH], has_move=False)
        # It may have been taken into an account since. With `player=None`, SQLite would walk
        # through every guest's games.
        batch = batch.exclude(guest_id="", player__isnull=False)
        with transaction.atomic():
            # An import can be won by Auto-finish alone.
            unwanted = batch.exclude(result__moves__gt=0).select_for_update(of=["self"])
            Game.objects.filter(pk__in=list(unwanted.values_list("pk", flat=True))).delete()


def _remove_unused_layouts() -> None:
    """Deletes the layouts that nothing uses. A numbered deal's stays, for its par."""
    users = {relation.name: None for relation in Layout._meta.related_objects}
    unused = Layout.objects.filter(number=None, **users)
    for pk in list(unused.values_list("pk", flat=True)):
        with suppress(IntegrityError):  # another process is doing the same
            unused.filter(pk=pk).delete()
