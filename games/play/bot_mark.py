"""A game that a token starts or plays is unranked for good, with the reason `bot`."""

from typing import Any

from django.db import transaction

from games.models import Game, Result, Unranked

MARK: dict[str, Any] = {"ranked": False, "unranked_reason": Unranked.BOT.value}


def put_on(game: Game) -> None:
    """Before a token's first command is stored. A game that has just ended is left as it was."""
    row = Game.objects.filter(pk=game.pk)
    with transaction.atomic():
        row.select_for_update(no_key=True).values("pk").get()  # an ending takes this lock too
        if Result.objects.filter(game=game).exists():
            return
        row.update(**MARK)
    vars(game).update(MARK)


def look_for(game: Game) -> None:
    """For a game in memory, which a token may have played since it was read."""
    if not game.player_id or game.contest or game.is_by_token:
        return
    if Game.objects.filter(pk=game.pk, **MARK).exists():
        vars(game).update(MARK)
