from django.conf import settings
from django.db import models

from core.ids import new_id


class KeptAwards(models.Model):
    """A copy of a player's badges and medals, which follow from their results. See `keeping`."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE
    )
    version = models.CharField(
        max_length=12, default=new_id, help_text="It changes whenever their results do."
    )
    by_sight = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The awards of player {self.player_id}"
