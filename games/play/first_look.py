"""A contest's clock does not run while the server is keeping its player from the cards.

It starts when they are first shown them. Where players start together, that holds for `GRACE`:
someone who comes later than that was away, and not kept.
"""

import datetime as dt

from django.db.models import Min, Q
from django.utils import timezone

from games.models import Embargo, Game

GRACE = dt.timedelta(seconds=30)  # twice as long as a request can wait in the server's queue
_UNSEEN = Q(is_unseen=True, last_played_at=None)


def is_awaited(game: Game) -> bool:
    """Returns whether the game's player has yet to see its cards."""
    return game.is_unseen and not game.last_played_at


def note(game: Game, queued_seconds: float) -> None:
    """Starts the game's clock, if need be. Call it just before its player is shown the cards."""
    now = timezone.now()
    if not is_awaited(game) or (game.deadline and game.deadline <= now):
        return
    embargo = game.embargo
    if embargo and (embargo.open_to_outsiders or embargo.is_one_start):
        start = _start_with_others(game, embargo, dt.timedelta(seconds=queued_seconds))
        mark = {}
    else:
        start, mark = now, game.mark_clock()
    # The wait does not come off their time limit either, as far as the contest stays open.
    deadline = game.deadline
    if deadline and embargo and deadline < embargo.lifts_at:
        deadline = min(deadline + min(start - game.started_at, GRACE), embargo.lifts_at)
    row = Game.objects.filter(_UNSEEN, pk=game.pk)
    if row.update(is_unseen=False, started_at=start, deadline=deadline, **mark):
        game.is_unseen, game.started_at, game.deadline = False, start, deadline
    else:  # another tab was first
        fields = ["is_unseen", "started_at", "deadline", "clock_id", "clock_zero_ms"]
        game.refresh_from_db(fields=fields)


def is_still_seating(game: Game) -> bool:
    """Returns whether an entrant in the game's contest can still have their clock start later.

    Onlookers must wait for that, or such an entrant could study the cards as one of them.
    """
    since = timezone.now() - GRACE
    if not (game.embargo and game.embargo.open_to_outsiders) or game.started_at <= since:
        return False
    unseen = Game.objects.filter(_UNSEEN, embargo=game.embargo, started_at__gt=since)
    return unseen.exists()


def _start_with_others(game: Game, embargo: Embargo, queued: dt.timedelta) -> dt.datetime:
    start = game.started_at + min(dt.timedelta(milliseconds=game.ms_since_start()), GRACE)
    if not embargo.open_to_outsiders:
        return start
    # Anyone can take a second seat in a room, and look from there. So once one entrant has seen
    # the cards, the others get back only what their request spent behind other addresses.
    seen = Game.objects.filter(embargo=embargo, contest=True).exclude(_UNSEEN)
    first_look = seen.aggregate(first=Min("started_at"))["first"]
    return min(start, first_look + queued) if first_look else start
