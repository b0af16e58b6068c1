from django.conf import settings
from django.db import models

from games.models import Game


class Table(models.TextChoices):
    FASTEST = "fastest", "Fastest daily"
    PAR = "par", "Fewest moves against par"
    WINS = "wins", "Most dailies won"
    STREAK = "streak", "Longest streak"


class Standing(models.Model):
    """A player's row in a site-wide table. It follows from their results; see `standings`."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, db_index=False)
    period = models.CharField(max_length=8)
    table = models.CharField(max_length=7, choices=Table)
    score = models.BigIntegerField(help_text="Lower is better, so counts are negated.")
    tie_break = models.BigIntegerField()
    reached_at = models.DateTimeField()
    game = models.ForeignKey(Game, on_delete=models.CASCADE, help_text="The one that set it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "period", "table"], name="one_standing")
        ]
        indexes = [
            models.Index(
                fields=["period", "table", "score", "tie_break", "reached_at", "player"],
                name="standings_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.table} {self.period}: {self.score}"
