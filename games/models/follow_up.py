from django.db import models
from django.utils import timezone

from games.models.game import Game


class FollowUp(models.Model):
    """Slow work that the end of a game has left to do. `games.play.follow_ups` does it."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE)
    task = models.CharField(max_length=32)
    change = models.CharField(max_length=8)
    due_at = models.DateTimeField(
        default=timezone.now, help_text="A claim moves it on, in case that fails."
    )
    claims = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["task", "due_at", "id"], name="follow_ups_due")]

    def __str__(self) -> str:
        return f"{self.task} for {self.game_id}"
