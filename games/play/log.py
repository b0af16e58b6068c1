"""The logs of games. Nothing else reads or writes the rows that hold them.

A log is its packed entries, if it has any, and then a row for each later one.
"""

import datetime as dt
import time
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from core import jobs
from games.engine.history import Action, History, LogEntry, Status
from games.models import Command, Game, PackedLog
from games.models.game import GameQuerySet
from games.play import endings
from games.play.endings import Change, Ending
from games.play.rows import Row, entry_of, pack, row_of, unpack

_ROWS_A_STATEMENT = 500

_REST_SECONDS = 0.01  # SQLite has no queue for its lock, so moves need gaps in a backlog

# The most that `Game.last_played_at` lags. It is too costly to write with every move.
LAST_PLAYED_LAG = dt.timedelta(seconds=60)
_LENGTH_LAG = 250  # and `Game.log_length`


class PendingEntry(NamedTuple):
    """An entry that is not stored yet, and the history that its game will then have."""

    game: Game
    entry: LogEntry
    history: History


class Packing(NamedTuple):
    """The first `length` entries of a log, compressed."""

    data: bytes
    length: int


def read(game: Game, *, after: int = 0) -> list[LogEntry]:
    """Returns the entries that follow the seq `after`. Raises `Game.DoesNotExist` if deleted."""
    return list(map(entry_of, _numbered_rows(game, after).values()))


def read_each(games: Iterable[Game]) -> dict[str, list[LogEntry]]:
    """Returns the whole log of each game, by its id, in two queries."""
    return {pk: list(map(entry_of, rows)) for pk, rows in rows_of_each(games).items()}


def rows_of_each(games: Iterable[Game]) -> dict[str, list[Row]]:
    """Returns the same as `read_each`, as stored rows."""
    logs: dict[str, dict[int, Row]] = {game.pk: {} for game in games}
    rows = Command.objects.filter(game__in=list(logs)).order_by("game", "seq")
    for game_id, seq, *row in rows.values_list("game", "seq", *Row._fields):
        logs[game_id][seq] = Row(*row)
    for game_id, data in PackedLog.objects.filter(game__in=list(logs)).values_list("game", "data"):
        logs[game_id] = _unpacked(data) | logs[game_id]
    return {game_id: list(rows.values()) for game_id, rows in logs.items()}


def with_last_entry(games: GameQuerySet) -> QuerySet[Any]:
    """Adds `last_seq` and `last_ms`, of each one's last entry. No log is read whole.

    `last_ms` is 0 if that entry is packed. `Game.last_played_at` is exact then.
    """
    last = Command.objects.filter(game=OuterRef("pk")).order_by("-seq")[:1]
    return games.annotate(
        last_seq=Coalesce(Subquery(last.values("seq")), "packed_length"),
        last_ms=Coalesce(Subquery(last.values("at_ms")), 0),
    )


def has_gap(game: Game) -> bool:
    """Returns whether a seq is missing from the log."""
    seqs = _numbered_rows(game)
    return len(seqs) != max(seqs, default=0)


def append(pending: Sequence[PendingEntry]) -> None:
    """Stores all the entries or none, with the results of the games that they end.

    Raises `IntegrityError` if a seq is taken or a game is gone. The key `(game, seq)` is the only
    lock on play: whoever appends second catches up.
    """
    facts = _new_facts(pending)
    # One statement is a transaction already, and saves two trips to the database.
    with transaction.atomic() if facts or len(pending) > _ROWS_A_STATEMENT else nullcontext():
        _insert(pending)
        _store_facts(facts)
        # After the games' rows are locked, which is the order in which deleting an account locks.
        endings.record([(game, history) for game, _, history in pending if history.is_over])
    for game, noted in facts.items():
        game.has_move, game.last_played_at, game.log_length = noted


def prepare_opening(pending: Sequence[PendingEntry]) -> Packing:
    """Packs the entries that a game begins with, before `store_opening` takes any lock."""
    return Packing(pack([row_of(entry) for _, entry, _ in pending]), len(pending))


def store_opening(pending: Sequence[PendingEntry], packing: Packing) -> None:
    """Stores a new game with the entries that it begins with. Call it in a transaction."""
    game, _, history = pending[-1]
    game.has_move = any(entry.command.action is Action.MOVE for _, entry, _ in pending)
    game.last_played_at = game.moment_at(history.at_ms)
    game.log_length = game.packed_length = packing.length
    game.save(force_insert=True)
    PackedLog.objects.create(game=game, data=packing.data)


def prepare_packing(game: Game) -> Packing | None:
    """Packs a finished game's log. Returns None if it has no rows, or a gap for the audit."""
    numbered = _numbered_rows(game)
    rows = list(numbered.values())
    if len(rows) <= game.packed_length or list(numbered) != list(range(1, len(rows) + 1)):
        return None
    data = pack(rows)
    if unpack(data) != rows:
        raise ValueError(f"The log of game {game} would not unpack to what it is.")
    return Packing(data, len(rows))


def store_packing(game: Game, packing: Packing) -> None:
    """Replaces a game's rows with their packing. Call it in a transaction."""
    row = Game.objects.filter(pk=game.pk)
    # The strongest lock, so that an insert under way waits, and then sees the new length.
    if row.select_for_update().exists():
        row.update(packed_length=packing.length, log_length=packing.length)
        if not PackedLog.objects.filter(game=game).update(data=packing.data):
            PackedLog.objects.create(game=game, data=packing.data)
        Command.objects.filter(game=game, seq__lte=packing.length).delete()


def _numbered_rows(game: Game, after: int = 0) -> dict[int, Row]:
    """Returns the rows that follow `after`, by their seq, whether they are packed or not.

    Unpacked rows are read first: if they are packed meanwhile, none falls between the two queries.
    """
    commands = Command.objects.filter(game=game.pk, seq__gt=after).order_by("seq")
    rows = {seq: Row(*row) for seq, *row in commands.values_list("seq", *Row._fields)}
    if after + 1 in rows:
        return rows
    stored = Game.objects.filter(pk=game.pk)
    # The length alone at first: a spectator's feed asks often, and a packed part can be long.
    if stored.values_list("packed_length", flat=True).get() <= after:
        return rows
    data = stored.values_list("packedlog__data", flat=True).get()
    return _unpacked(data, after) | rows if data else rows


def _unpacked(data: bytes | memoryview, after: int = 0) -> dict[int, Row]:
    return dict(enumerate(unpack(bytes(data))[after:], after + 1))


def _insert(pending: Sequence[PendingEntry]) -> None:
    """Inserts the rows without the ORM, since `bulk_create` costs more than judging a move."""
    for first in range(0, len(pending), _ROWS_A_STATEMENT):
        batch = pending[first : first + _ROWS_A_STATEMENT]
        values: list[str | int] = []
        for game, entry, history in batch:
            values += game.pk, history.seq, *row_of(entry)
        with connection.cursor() as cursor:
            cursor.execute(_insert_statement(len(batch)), values)


@cache
def _insert_statement(rows: int) -> str:
    """Returns the SQL that inserts that many rows.

    A seq that has been packed has no row to collide with. So the statement gives it a null game,
    which the database refuses.
    """
    names = ("game_id", "seq", *Row._fields)
    row = f"({', '.join(['%s'] * len(names))})"
    columns = ", ".join(map(connection.ops.quote_name, names))
    lock = " FOR KEY SHARE" if connection.features.has_select_for_update else ""
    game = f"SELECT id FROM {Game._meta.db_table} WHERE id = column1 AND packed_length < column2"
    others = ", ".join(f"column{number}" for number in range(2, len(names) + 1))
    return (
        f"INSERT INTO {Command._meta.db_table} ({columns}) SELECT ({game}{lock}), {others} "
        f"FROM (VALUES {', '.join([row] * rows)}) AS entries"
    )


def queue_packing(ending: Ending, **kwargs: Any) -> None:
    if ending.change is Change.ENDED:
        pack_log.enqueue(game_id=ending.game.pk)


@jobs.task("games.pack_log", "Pack finished games")
def pack_log(game_id: str) -> jobs.Store | None:
    """Replaces the rows of a finished game's log with one value, a fifteenth of their size."""
    if connection.vendor == "sqlite":
        time.sleep(_REST_SECONDS)
    try:
        game = Game.objects.get(pk=game_id)
        packing = prepare_packing(game)
    except Game.DoesNotExist:  # deleted, with its player's account
        return None
    return (lambda: store_packing(game, packing)) if packing else None


class _Facts(NamedTuple):
    """What is noted on a game's row as its log grows, so that lists need not read logs."""

    has_move: bool
    last_played_at: dt.datetime
    log_length: int


def _new_facts(pending: Iterable[tuple[Game, LogEntry, History]]) -> dict[Game, _Facts]:
    """Returns what to note: a first move, a pause or an end at once, other play now and then."""
    facts: dict[Game, _Facts] = {}
    for game, entry, history in pending:
        had_move, noted_at, _ = facts.get(game) or (game.has_move, game.last_played_at, 0)
        has_move, at = had_move or entry.command.action is Action.MOVE, game.moment_at(entry.at_ms)
        is_due = not noted_at or at - noted_at >= _lag_of(game) or not history.seq % _LENGTH_LAG
        if is_due or has_move != had_move or history.status is not Status.PLAYING:
            facts[game] = _Facts(has_move, at, history.seq)
    return facts


def _lag_of(game: Game) -> dt.timedelta:
    """Returns a lag that varies, so that games that began together are not noted together."""
    return LAST_PLAYED_LAG // 2_000_000 * (1_000_000 + game.started_at.microsecond)


def _store_facts(facts: dict[Game, _Facts]) -> None:
    """Stores them in one statement, since each costs the writer a wait for the interpreter."""
    if not facts:
        return
    adapt, by_id = connection.ops.adapt_datetimefield_value, "WHEN %s THEN %s " * len(facts)
    rows = facts.items()
    moves = [value for game, noted in rows for value in (game.pk, noted.has_move)]
    times = [value for game, noted in rows for value in (game.pk, adapt(noted.last_played_at))]
    lengths = [value for game, noted in rows for value in (game.pk, noted.log_length)]
    with connection.cursor() as cursor:
        cursor.execute(
            # The OR, since another process may have stored a move that this one has not noted.
            f"UPDATE {Game._meta.db_table} SET has_move = has_move OR CASE id {by_id} END, "
            f"last_played_at = CASE id {by_id} END, log_length = CASE id {by_id} END "
            f"WHERE id IN ({', '.join(['%s'] * len(facts))})",
            [*moves, *times, *lengths, *(game.pk for game in facts)],
        )
