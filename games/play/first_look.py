"""A contest's clock does not run while the server is keeping its player from the cards."""

import datetime as dt

from django.utils import timezone

from games.models import Game

MOST_SECONDS_BACK = 3  # a racer who could jam the server could study the cards meanwhile


def note(game: Game, queued_seconds: float) -> None:
    """Call it just before a player is shown the cards of their own game."""
    now = start = timezone.now()
    if not game.is_unseen or game.last_played_at or (game.deadline and game.deadline <= now):
        return
    mark = {}
    if game.embargo and (game.embargo.open_to_outsiders or game.embargo.is_one_start):
        # Others see its cards from its start, so only this request's wait is given back.
        waited = dt.timedelta(seconds=min(queued_seconds, MOST_SECONDS_BACK))
        start = game.started_at + min(waited, dt.timedelta(milliseconds=game.ms_since_start()))
    else:
        mark = game.mark_clock()
    unplayed = Game.objects.filter(pk=game.pk, is_unseen=True, last_played_at=None)
    if unplayed.update(is_unseen=False, started_at=start, **mark):
        game.is_unseen, game.started_at = False, start
    else:  # another tab was first
        game.refresh_from_db(fields=["is_unseen", "started_at", "clock_id", "clock_zero_ms"])
