"""What is noted on a game's own row as its log grows, so that lists need not read logs."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection

from games.engine.commands import Action, LogEntry
from games.engine.history import History, Status
from games.models import Game

# The most that `Game.last_played_at` lags. It is too costly to write with every move.
LAST_PLAYED_LAG = dt.timedelta(seconds=60)
_LENGTH_LAG = 250  # and `Game.log_length`


class Facts(NamedTuple):
    has_move: bool
    last_played_at: dt.datetime
    log_length: int


def new_facts(pending: Iterable[tuple[Game, LogEntry, History]]) -> dict[Game, Facts]:
    """Returns what to note: a first move, a pause or an end at once, other play now and then."""
    facts: dict[Game, Facts] = {}
    for game, entry, history in pending:
        had_move, noted_at, _ = facts.get(game) or (game.has_move, game.last_played_at, 0)
        has_move, at = had_move or entry.command.action is Action.MOVE, game.moment_at(entry.at_ms)
        is_due = not noted_at or at - noted_at >= _lag_of(game) or not history.seq % _LENGTH_LAG
        if is_due or has_move != had_move or history.status is not Status.PLAYING:
            facts[game] = Facts(has_move, at, history.seq)
    return facts


def _lag_of(game: Game) -> dt.timedelta:
    """Returns a lag that varies, so that games that began together are not noted together."""
    return LAST_PLAYED_LAG // 2_000_000 * (1_000_000 + game.started_at.microsecond)


def store_facts(facts: dict[Game, Facts]) -> None:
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
