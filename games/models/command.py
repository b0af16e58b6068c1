from collections.abc import Sequence
from functools import cache

from django.db import connection, models

from games.engine.commands import Action, Entry, Order
from games.engine.moves import format_line, parse_line, parse_move
from games.models.game import Game

_COLUMNS = ("game_id", "seq", "type", "move", "autoplay", "count", "played", "at_ms")
ROWS_A_STATEMENT = 500


class CommandQuerySet(models.QuerySet["Command"]):
    def insert(self, rows: Sequence[tuple[str, int, Entry]]) -> None:
        """Takes a game's id, a seq and an entry. `bulk_create` would cost more than the move."""
        for first in range(0, len(rows), ROWS_A_STATEMENT):
            batch = rows[first : first + ROWS_A_STATEMENT]
            values: list[str | int] = []
            for game_id, seq, ((action, move, autoplay, steps), played, at_ms) in batch:
                values += game_id, seq, action.value, str(move or ""), autoplay, steps
                values += format_line(played), at_ms
            with connection.cursor() as cursor:
                cursor.execute(_insert_statement(len(batch)), values)

    def entries(self) -> list[Entry]:
        rows = self.order_by("seq").values_list(
            "type", "move", "autoplay", "count", "played", "at_ms"
        )
        return [
            Entry(
                Order(Action(action), parse_move(move) if move else None, autoplay, count),
                parse_line(played),
                at_ms,
            )
            for action, move, autoplay, count, played, at_ms in rows
        ]


class Command(models.Model):
    """One line of a game's log. Never changed: the key is the lock, across processes too."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="commands", db_index=False
    )
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=8)
    move = models.CharField(max_length=4, blank=True)
    autoplay = models.BooleanField(default=False)
    count = models.PositiveSmallIntegerField(default=1)
    played = models.TextField(blank=True)
    at_ms = models.BigIntegerField()

    objects = CommandQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.seq}. {self.type} {self.played}"


@cache
def _insert_statement(rows: int) -> str:
    row = f"({', '.join(['%s'] * len(_COLUMNS))})"
    columns = ", ".join(map(connection.ops.quote_name, _COLUMNS))
    return f"INSERT INTO {Command._meta.db_table} ({columns}) VALUES {', '.join([row] * rows)}"
