from django.db import models

from games.models.game import Game


class Command(models.Model):
    """A row of a game's log. Only `games.play.log` reads and writes these.

    A row is never changed, and its key is the lock: of two that take the same seq, one fails.
    """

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

    def __str__(self) -> str:
        return f"{self.seq}. {self.type} {self.played}"


class PackedLog(models.Model):
    """The first `Game.packed_length` entries of a log, compressed, in place of their rows."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Packed log of {self.game_id}"
