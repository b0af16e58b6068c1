from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models import Game
from games.models.layout import variant_field
from leaderboards.models import negated


def streak_url(variant: object) -> str:
    return reverse("win_streaks:overview", query={"variant": str(variant)})


class Streak(models.Model):
    """A player's record in one variant. It follows from their results: see `counting`."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        related_name="win_streaks",
        db_index=False,
    )
    variant = variant_field()

    current = models.IntegerField(default=0)
    last_game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    last_ended_at = models.DateTimeField(null=True, blank=True)

    best = models.IntegerField(default=0)
    best_game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    best_reached_at = models.DateTimeField(null=True, blank=True)

    runs_ended = models.PositiveIntegerField(default=0)

    current_score = negated("current")
    best_score = negated("best")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant"], name="one_streak_in_a_variant")
        ]
        indexes = [
            models.Index(
                fields=["variant", "current_score", "last_ended_at", "player"],
                name="streaks_by_current",
            ),
            models.Index(
                fields=["variant", "best_score", "best_reached_at", "player"],
                name="streaks_by_best",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.variant}"

    @property
    def page_url(self) -> str:
        return streak_url(self.variant)


class StreakGame(models.Model):
    """A game's place among all that its player has been dealt for a streak in one variant."""

    game = models.OneToOneField(
        Game, primary_key=True, on_delete=models.CASCADE, related_name="streak_game"
    )
    streak = models.ForeignKey(
        Streak, on_delete=models.CASCADE, related_name="games", db_index=False
    )
    # Unique, which is what keeps two requests from both dealing the next game.
    number = models.PositiveIntegerField()
    run = models.PositiveIntegerField(help_text="Shared by the games of one unbroken streak.")
    wins_before = models.PositiveIntegerField()
    best_before = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["streak", "number"], name="one_game_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("win_streaks:run", args=[self.game_id])
