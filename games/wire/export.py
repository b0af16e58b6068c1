"""Finished games for anyone to study, with no name, id or date finer than the month."""

import datetime as dt
from collections.abc import Callable, Iterator
from typing import Any

from django.forms import model_to_dict

from games.access.listings import games_to_publish
from games.engine.history import Action, LogEntry
from games.models import Game, Result
from games.play import log

_BATCH = 200
_RESULT = ["status", "moves", "undos", "elapsed_ms", "assisted", "unranked_reason", "voided"]


def public_games(month: str | None, looked_at: Callable[[int], object]) -> Iterator[dict[str, Any]]:
    """Yields each game that may be published, or those that ended in `month`, such as "2027-01".

    They come in the order of their ids, which are random, so a game's place does not date it.
    `looked_at` is told of each batch of results, whether or not they are wanted.
    """
    for batch in _batches():
        wanted = [pk for pk, finished_at in batch if month in (None, _month_of(finished_at))]
        games = games_to_publish(wanted) if wanted else []
        logs = log.read_each(game for game in games if not game.is_long)
        for game in games:
            entries = (log.read_each([game]) if game.is_long else logs)[game.pk]
            if entries:  # or it has just been deleted
                yield _game(game, entries)
        looked_at(len(batch))


def _batches() -> Iterator[list[tuple[str, dt.datetime]]]:
    """Yields every result's id and time, by short queries that leave no cursor or lock open.

    The month is not in the query, or the database might sort all of its results for each batch.
    """
    results = Result.objects.order_by("pk").values_list("pk", "finished_at")
    last = ""
    while batch := list(results.filter(pk__gt=last)[:_BATCH]):
        yield batch
        last = batch[-1][0]


def _month_of(moment: dt.datetime) -> str:
    return f"{moment.astimezone(dt.UTC):%Y-%m}"


def _game(game: Game, entries: list[LogEntry]) -> dict[str, Any]:
    return {
        "month": _month_of(game.result.finished_at),
        "deal": game.layout.number,
        "board": game.layout.board,
        "variant": game.layout.variant,
        "kind": game.kind,
        "played_by": _played_by(game),
        "imported": game.imported,
        "given_moves": game.given_moves,
        "result": model_to_dict(game.result, _RESULT),
        "commands": list(map(_command, entries)),
    }


def _played_by(game: Game) -> str:
    if game.is_by_token:
        return "program"
    if game.bot_name or (game.player and game.player.is_demo):
        return "bot"
    return "person"


def _command(entry: LogEntry) -> dict[str, Any]:
    """Returns a command as the playing socket takes it, with its time and the moves it made."""
    action, move, autoplay, steps = entry.command
    fields: dict[str, Any] = {"type": action.value}
    if action is Action.MOVE:
        fields |= {"move": str(move), "autoplay": autoplay}
    elif action is Action.UNDO:
        fields["count"] = steps
    return fields | {"played": list(map(str, entry.played)), "at_ms": entry.at_ms}
