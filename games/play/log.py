"""The logs of games. Nothing else reads or writes the rows that hold them."""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Count, Max

from games.engine.commands import Action, Entry, Order
from games.engine.history import History, Status
from games.engine.moves import format_line, parse_line, parse_move
from games.models import Command, Game
from games.play import endings

# How far `Game.last_played_at` may lag. Writing it with every move would double a move's cost.
LAST_PLAYED_LAG = dt.timedelta(seconds=30)

_ENTRY_COLUMNS = ("type", "move", "autoplay", "count", "played", "at_ms")
_ROWS_A_STATEMENT = 500


class PendingEntry(NamedTuple):
    """An entry that is not stored yet, and the history that its game will then have."""

    game: Game
    entry: Entry
    history: History


def read(game: Game, *, after: int = 0) -> list[Entry]:
    """In order, from the seq that follows `after`."""
    rows = Command.objects.filter(game=game, seq__gt=after).order_by("seq")
    return [_entry(*row) for row in rows.values_list(*_ENTRY_COLUMNS)]


def read_each(games: Iterable[Game]) -> dict[str, list[Entry]]:
    """By the games' ids, in one query."""
    logs: dict[str, list[Entry]] = {game.pk: [] for game in games}
    rows = Command.objects.filter(game__in=list(logs)).order_by("game", "seq")
    for game_id, *row in rows.values_list("game", *_ENTRY_COLUMNS):
        logs[game_id].append(_entry(*row))
    return logs


def has_gap(game: Game) -> bool:
    found = Command.objects.filter(game=game).aggregate(
        rows=Count("seq"), last=Max("seq", default=0)
    )
    return bool(found["rows"] != found["last"])


def append(pending: Sequence[PendingEntry]) -> None:
    """All or none. Raises `IntegrityError` if one's seq is taken or its game is gone."""
    facts = _changed_facts(pending)
    # One statement is a transaction already, and saves two trips to the database.
    with transaction.atomic() if facts or len(pending) > _ROWS_A_STATEMENT else nullcontext():
        _insert(pending)
        for game, changes in facts.items():
            Game.objects.filter(pk=game.pk).update(**changes)
        # After the games' rows are locked, which is the order in which deleting an account locks.
        endings.record([(game, history) for game, _, history in pending if history.is_over])
    for game, changes in facts.items():
        vars(game).update(changes)


def _changed_facts(pending: Sequence[PendingEntry]) -> dict[Game, dict[str, Any]]:
    """A first move, a pause and an ending are noted at once, and other play now and then."""
    facts: dict[Game, dict[str, Any]] = {}
    for game, entry, history in pending:
        at, noted_at = game.moment_at(entry.at_ms), game.last_played_at
        if entry.order.action is Action.MOVE and not game.has_move:
            facts[game] = {"has_move": True, "last_played_at": at}
        elif not noted_at or at - noted_at >= LAST_PLAYED_LAG or history.status != Status.PLAYING:
            facts.setdefault(game, {})["last_played_at"] = at
    return facts


def _entry(action: str, move: str, autoplay: bool, count: int, played: str, at_ms: int) -> Entry:
    order = Order(Action(action), parse_move(move) if move else None, autoplay, count)
    return Entry(order, parse_line(played), at_ms)


def _insert(pending: Sequence[PendingEntry]) -> None:
    """Without the ORM, since `bulk_create` would cost more than judging the move."""
    for first in range(0, len(pending), _ROWS_A_STATEMENT):
        batch = pending[first : first + _ROWS_A_STATEMENT]
        values: list[str | int] = []
        for game, ((action, move, autoplay, steps), played, at_ms), history in batch:
            values += game.pk, history.seq, action.value, str(move or ""), autoplay, steps
            values += format_line(played), at_ms
        with connection.cursor() as cursor:
            cursor.execute(_insert_statement(len(batch)), values)


@cache
def _insert_statement(rows: int) -> str:
    names = ("game_id", "seq", *_ENTRY_COLUMNS)
    row = f"({', '.join(['%s'] * len(names))})"
    columns = ", ".join(map(connection.ops.quote_name, names))
    return f"INSERT INTO {Command._meta.db_table} ({columns}) VALUES {', '.join([row] * rows)}"
