from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Game
from games.reactions import Reaction


class LeftReaction(models.Model):
    """What one player or guest has said about a finished game.

    The row stays when that is taken back, so that the game's player is not told a second time.
    """

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="reactions")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="reactions_left",
        db_index=False,
    )
    guest_id = models.CharField(max_length=32, blank=True)
    reaction = models.CharField(
        max_length=16, choices=Reaction, blank=True, help_text="Blank while it is taken back."
    )
    created_at = models.DateTimeField(default=timezone.now)
    owes_notice = models.BooleanField(
        default=False, help_text="The game's player is to be told when a reaction next stands."
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["sender", "game"], name="one_reaction_of_a_player"),
            models.UniqueConstraint(
                fields=["guest_id", "game"],
                condition=models.Q(sender=None),
                name="one_reaction_of_a_guest",
            ),
        ]
        indexes = [models.Index(fields=["sender", "created_at"], name="reactions_of_a_sender")]

    def __str__(self) -> str:
        return f"Reaction {self.pk} to game {self.game_id}"
