from django.db import models

from games.engine.history import Status
from games.models.embargo import Embargo
from games.models.game import Game
from games.models.layout import Layout


class Contest(models.Model):
    """One layout that several people play for places. How they came together is a mode's affair."""

    layout = models.ForeignKey(Layout, on_delete=models.PROTECT)
    embargo = models.OneToOneField(Embargo, on_delete=models.PROTECT)
    is_private = models.BooleanField(
        default=False, db_default=False, help_text="Nobody can choose to be dealt it."
    )

    def __str__(self) -> str:
        return f"Contest {self.pk}"


class Entrant(models.Model):
    """One player's part in a contest, and its outcome.

    It outlives the player's account and game, without their name, so that nobody else moves up.
    """

    contest = models.ForeignKey(Contest, on_delete=models.CASCADE, related_name="entrants")
    game = models.OneToOneField(Game, null=True, blank=True, on_delete=models.SET_NULL)

    status = models.CharField(max_length=8, blank=True, help_text="Blank until the game ends.")
    elapsed_ms = models.BigIntegerField(null=True, blank=True)
    moves = models.PositiveIntegerField(default=0)
    cards_home = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)
    voided = models.BooleanField(default=False)
    place = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Entrant {self.pk} of contest {self.contest_id}"

    @property
    def is_over(self) -> bool:
        """Also if the player deleted their account before their game ended."""
        return bool(self.status) or self.game_id is None

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON
