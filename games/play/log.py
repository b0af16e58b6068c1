"""The logs of games. Nothing else reads or writes the rows that hold them."""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Count, Max, OuterRef, Subquery

from games.engine.commands import Action, Entry, Order
from games.engine.history import History, Status
from games.engine.moves import format_line, parse_line, parse_move
from games.models import Command, Game
from games.models.game import GameQuerySet
from games.play import endings

# The most that `Game.last_played_at` lags. It is too costly to write with every move.
LAST_PLAYED_LAG = dt.timedelta(seconds=60)

_ENTRY_COLUMNS = ("type", "move", "autoplay", "count", "played", "at_ms")
_ROWS_A_STATEMENT = 500


class PendingEntry(NamedTuple):
    """An entry that is not stored yet, and the history that its game will then have."""

    game: Game
    entry: Entry
    history: History


class _Facts(NamedTuple):
    has_move: bool
    last_played_at: dt.datetime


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


def with_last_entry(games: GameQuerySet) -> list[tuple[Game, int, int]]:
    """Each game with the seq and the time of its last entry, or zeros. No log is read whole."""
    last = Command.objects.filter(game=OuterRef("pk")).order_by("-seq")[:1]
    rows: Iterable[Any] = games.annotate(
        last_seq=Subquery(last.values("seq")), last_ms=Subquery(last.values("at_ms"))
    )
    return [(game, game.last_seq or 0, game.last_ms or 0) for game in rows]


def has_gap(game: Game) -> bool:
    found = Command.objects.filter(game=game).aggregate(
        rows=Count("seq"), last=Max("seq", default=0)
    )
    return bool(found["rows"] != found["last"])


def append(pending: Sequence[PendingEntry]) -> None:
    """All or none. Raises `IntegrityError` if one's seq is taken or its game is gone."""
    facts = _new_facts(pending)
    # One statement is a transaction already, and saves two trips to the database.
    with transaction.atomic() if facts or len(pending) > _ROWS_A_STATEMENT else nullcontext():
        _insert(pending)
        _store_facts(facts)
        # After the games' rows are locked, which is the order in which deleting an account locks.
        endings.record([(game, history) for game, _, history in pending if history.is_over])
    for game, (has_move, last_played_at) in facts.items():
        game.has_move, game.last_played_at = has_move, last_played_at


def _new_facts(pending: Sequence[PendingEntry]) -> dict[Game, _Facts]:
    """A first move, a pause and an ending are noted at once, and other play now and then."""
    facts: dict[Game, _Facts] = {}
    for game, entry, history in pending:
        had_move, noted_at = facts.get(game) or (game.has_move, game.last_played_at)
        has_move, at = had_move or entry.order.action is Action.MOVE, game.moment_at(entry.at_ms)
        is_due = not noted_at or at - noted_at >= _lag_of(game)
        if is_due or has_move != had_move or history.status is not Status.PLAYING:
            facts[game] = _Facts(has_move, at)
    return facts


def _lag_of(game: Game) -> dt.timedelta:
    """From half the most up, so that games that began together are not all noted together."""
    return LAST_PLAYED_LAG // 2_000_000 * (1_000_000 + game.started_at.microsecond)


def _store_facts(facts: dict[Game, _Facts]) -> None:
    """In one statement: under load, each costs the writer a wait for the interpreter's lock."""
    if not facts:
        return
    adapt, by_id = connection.ops.adapt_datetimefield_value, "WHEN %s THEN %s " * len(facts)
    moves = [value for game, it in facts.items() for value in (game.pk, it.has_move)]
    times = [value for game, it in facts.items() for value in (game.pk, adapt(it.last_played_at))]
    with connection.cursor() as cursor:
        cursor.execute(
            # The OR, since another process may have stored a move that this one has not noted.
            f"UPDATE {Game._meta.db_table} SET has_move = has_move OR CASE id {by_id} END, "
            f"last_played_at = CASE id {by_id} END WHERE id IN ({', '.join(['%s'] * len(facts))})",
            [*moves, *times, *(game.pk for game in facts)],
        )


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
