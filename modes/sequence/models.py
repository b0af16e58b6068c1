from django.conf import settings
from django.db import models

from games.engine.deals import FIRST_DEAL, LAST_DEAL


class Place(models.Model):
    """Where a player or a guest has got to in the numbered deals. With no row, that is deal 1.

    A win leaves `number` behind. Read a place with `places.place_of`, which moves it on.
    """

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE
    )
    guest_id = models.CharField(max_length=32, blank=True)
    number = models.BigIntegerField(default=FIRST_DEAL)
    start = models.BigIntegerField(
        default=FIRST_DEAL, help_text="Where it was last set or skipped to. No void goes behind it."
    )
    passed_from = models.BigIntegerField(
        default=FIRST_DEAL, help_text="Its last move passed over the deals from this one on."
    )
    is_repeat = models.BooleanField(
        default=False, help_text="It was set to a deal that was won already, and awaits a new win."
    )
    is_active = models.BooleanField(default=True, help_text="Its deal is the main button.")
    changed_at = models.DateTimeField(auto_now=True)

    # `place_of` adds these.
    is_won = False
    open_game_id: str | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["guest_id"], condition=models.Q(player=None), name="one_place_of_a_guest"
            ),
        ]

    def __str__(self) -> str:
        return f"Deal {self.number}"

    @property
    def leads(self) -> bool:
        """Returns whether its deal is the player's next game. The very last has none after it."""
        return self.is_active and not self.is_at_the_end

    @property
    def is_at_the_end(self) -> bool:
        return self.number == LAST_DEAL and self.is_won and not self.is_repeat
