from django.conf import settings
from django.db import models
from django.db.models import Q

from games.engine.history import Status
from games.models.daily import Daily
from games.models.game import Game, Kind


class Unranked(models.TextChoices):
    PRACTICE = "practice", "Practice games are not ranked."
    RACE = "race", "Races have their own results."
    GUEST = "guest", "It was started without signing in."
    VOIDED = "voided", "Staff voided the result."
    ASSISTED = "assisted", "The solver helped."
    LATE = "late", "It was not won before the daily closed."


def _board_index(scope: str, name: str, *order: str) -> models.Index:
    """Holds all that a rank is counted from, so counting never reads the table."""
    return models.Index(
        fields=[scope, *order, "finished_at", "player"],
        condition=Q(on_boards=True, **{f"{scope}__isnull": False}),
        name=f"{scope}_board_by_{name}",
    )


class Result(models.Model):
    """How a game ended, committed with its last command. It repeats what boards select by."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="results",
        db_index=False,
    )
    kind = models.CharField(max_length=8, choices=Kind)
    deal = models.BigIntegerField(null=True, blank=True)
    daily = models.ForeignKey(Daily, null=True, blank=True, on_delete=models.PROTECT)

    status = models.CharField(
        max_length=8,
        choices=[
            (each.value, each.value) for each in (Status.WON, Status.RESIGNED, Status.EXPIRED)
        ],
    )
    elapsed_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    undos = models.PositiveIntegerField()
    assisted = models.BooleanField()
    late = models.BooleanField()
    finished_at = models.DateTimeField(db_index=True)
    unranked_reason = models.CharField(max_length=8, choices=Unranked, blank=True)

    # Moderation stays outside the log.
    voided = models.BooleanField(default=False)
    void_reason = models.CharField(max_length=200, blank=True)
    screened = models.BooleanField(default=False, editable=False)

    on_boards = models.GeneratedField(
        expression=Q(status="won", unranked_reason="", voided=False),  # type: ignore[arg-type]
        output_field=models.BooleanField(),
        db_persist=True,
    )

    class Meta:
        indexes = [
            _board_index("daily", "time", "elapsed_ms", "moves"),
            _board_index("daily", "moves", "moves", "elapsed_ms"),
            _board_index("deal", "time", "elapsed_ms", "moves"),
            _board_index("deal", "moves", "moves", "elapsed_ms"),
            models.Index(fields=["player", "deal"], name="results_of_a_player"),
            models.Index(
                fields=["game"], condition=Q(on_boards=True, screened=False), name="wins_to_screen"
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}, {self.status} by {self.player or 'a guest'}"

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON

    @property
    def why_unranked(self) -> str:
        """A sentence for the player, or nothing if the game is ranked."""
        reason = Unranked.VOIDED if self.voided else self.unranked_reason
        return Unranked(reason).label if reason else ""
