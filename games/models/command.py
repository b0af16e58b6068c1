from django.db import models

from games.engine.commands import Action, Entry, Order
from games.engine.moves import format_line, parse_line, parse_move
from games.models.game import Game


class CommandQuerySet(models.QuerySet["Command"]):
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

    @classmethod
    def of(cls, game_id: str, seq: int, entry: Entry) -> "Command":
        order = entry.order
        return cls(
            game_id=game_id,
            seq=seq,
            type=order.action.value,
            move=str(order.move or ""),
            autoplay=order.autoplay,
            count=order.steps,
            played=format_line(entry.played),
            at_ms=entry.at_ms,
        )
