"""The mark on a game that a token starts or plays: unranked for good, with the reason `bot`."""

from typing import Any

from django.db import transaction

from games.models import Game, Result, Unranked

MARK: dict[str, Any] = {"ranked": False, "unranked_reason": Unranked.BOT.value}


def put_on(game: Game) -> None:
    """Unranks a game before a token's first command is stored, unless it has just ended."""
    row = Game.objects.filter(pk=game.pk)
    with transaction.atomic():
        row.select_for_update(no_key=True).values("pk").get()  # an ending takes this lock too
        if Result.objects.filter(game=game).exists():
            return
        row.update(**MARK)
    vars(game).update(MARK)


def look_for(game: Game) -> None:
    """Updates a game in memory, if a token has played it since it was read."""
    if not game.player_id or game.contest or game.is_by_token:
        return
    if Game.objects.filter(pk=game.pk, **MARK).exists():
        vars(game).update(MARK)
