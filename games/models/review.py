"""A finished game's review, and the retries of its mistakes."""

from django.db import models
from django.utils.translation import gettext as _

from games.models.game import Game


class Review(models.Model):
    """What the solver found in a game that is over. It can always be worked out again.

    The reasons for mistakes are not stored. They come from positions alone, so an old review has
    them too, and their wording can change.
    """

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    notes = models.JSONField(default=list, help_text="The answers so far, while it is computed.")
    findings = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Retry(models.Model):
    """A mistake from a review, set as an exercise. Its game starts just before that mistake."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    source = models.ForeignKey(
        Game, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    move = models.PositiveIntegerField(help_text="The mistake's number in that game.")
    played = models.CharField(max_length=4)
    lost = models.BooleanField(help_text="Otherwise the mistake only made the win longer.")
    reason = models.TextField()  # only retries from 0.2.0 have one, which is in the download
    better = models.TextField(help_text="A win from the start of the exercise.")

    def __str__(self) -> str:
        # Translators: A game's title: another try at the move with this number.
        return _("Retry of move {number}").format(number=self.move)
