"""Marks on a game's row that unrank it for good, from outside its log.

A token's play leaves one, and so does the analysis board. That adds nothing to the log, whose next
seq may belong to a move that a browser has yet to send.
"""

from typing import Any

from django.db import transaction

from core.realtime import pubsub
from games.models import Game, Result, Unranked

_REASONS = (Unranked.BOT, Unranked.ASSISTED)


def fields_for(reason: str) -> dict[str, Any]:
    return {"ranked": False, "unranked_reason": str(reason)}


def mark(game: Game, reason: Unranked) -> None:
    """Unranks a game, unless it has just ended."""
    row = Game.objects.filter(pk=game.pk)
    with transaction.atomic():
        is_there = row.select_for_update(no_key=True).exists()  # an ending takes this lock too
        if not is_there or Result.objects.filter(game=game).exists():
            return
        row.update(**fields_for(reason))
    vars(game).update(fields_for(reason))


def mark_assisted(game: Game) -> None:
    """Makes a game assisted, and tells its player's socket."""
    mark(game, Unranked.ASSISTED)
    pubsub.publish_on_commit(f"player.{game.pk}", {"marked": True})


def refresh(game: Game) -> None:
    """Updates a game in memory, if it has been marked since it was read."""
    if not game.player_id or game.contest or game.is_by_token:
        return
    marked = Game.objects.filter(pk=game.pk, unranked_reason__in=_REASONS)
    if reason := marked.values_list("unranked_reason", flat=True).first():
        vars(game).update(fields_for(reason))
