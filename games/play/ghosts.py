"""Telling a player that their recording has been beaten."""

from typing import Any

from django.urls import reverse

from accounts import inbox
from accounts.models import User
from games.models import Result
from games.play.endings import Change, Ending


def tell_the_beaten(ending: Ending, **kwargs: Any) -> None:
    """Once for each recording and racer. All guests count as one."""
    game, result, change = ending
    is_fair_win = result.is_won and not result.assisted and change is Change.ENDED
    if not (game.ghost_id and game.public and is_fair_win) or game.is_by_token:
        return
    recorded = Result.objects.filter(game=game.ghost_id).first()
    if not recorded or recorded.player_id in (None, result.player_id):
        return
    if recorded.is_won and recorded.elapsed_ms <= result.elapsed_ms:
        return
    # Locked, so that the account cannot be deleted between this and the commit.
    owners = User.objects.select_for_update(no_key=True).filter(pk=recorded.player_id)
    for owner_id in owners.values_list("pk", flat=True):
        inbox.tell(
            owner_id,
            "beaten",
            f"{'{sender}' if result.player_id else 'A guest'} beat your recording: {game.title}.",
            about=f"{game.ghost_id}:{result.player_id or ''}",
            sender_id=result.player_id,
            path=reverse("games:replay", args=[game.pk]),
        )
