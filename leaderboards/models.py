from django.conf import settings
from django.db import models

from games.models import Entrant, Game
from leaderboards.ratings import strength
from leaderboards.ratings.strength import Strength


def negated(field: str) -> models.GeneratedField:
    """Returns a column with the negative of `field`, since leaderboards rank the lowest first."""
    return models.GeneratedField(
        expression=-models.F(field), output_field=models.IntegerField(), db_persist=True
    )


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


class Rating(models.Model):
    """A player's strength in duels. It follows from their `RatingChange`s."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="rating"
    )
    value = models.IntegerField(default=strength.FIRST.value)
    doubt = models.FloatField(default=strength.FIRST.doubt)
    games = models.PositiveIntegerField(default=0)
    last_rated_at = models.DateTimeField(null=True, blank=True)
    last_game = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    score = negated("value")

    class Meta:
        indexes = [
            models.Index(fields=["score", "last_rated_at", "player"], name="ratings_in_order")
        ]

    def __str__(self) -> str:
        return f"The rating of {self.player}"

    @property
    def strength(self) -> Strength:
        return Strength(self.value, self.doubt)


class RatingChange(models.Model):
    """One step of a rating. Steps are only ever added.

    The rival's strength is copied here, so that the step can be checked once their account is gone.
    """

    class Cause(models.TextChoices):
        RATED = "rated"
        VOIDED = "voided"
        RESTORED = "restored"

    rating = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="changes")
    entrant = models.ForeignKey(Entrant, on_delete=models.PROTECT, related_name="rating_changes")
    cause = models.CharField(max_length=8, choices=Cause)
    at = models.DateTimeField()
    points = models.IntegerField()
    value = models.IntegerField(help_text="Afterwards.")
    # Only when rated.
    score = models.FloatField(null=True, blank=True, help_text="1, a half or 0.")
    rival_value = models.IntegerField(null=True, blank=True)
    rival_doubt = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entrant"], condition=models.Q(cause="rated"), name="rated_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.points:+} to {self.value}"
