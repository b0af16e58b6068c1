from django.db import models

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
