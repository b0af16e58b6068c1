from django.db import models


class Embargo(models.Model):
    """What hides a contest's cards and moves while it runs. `games.access` says from whom."""

    lifts_at = models.DateTimeField(db_index=True)
    open_to_outsiders = models.BooleanField(
        default=False, help_text="Whether people who are not competing may watch."
    )
    is_one_start = models.BooleanField(
        default=False, db_default=False, help_text="Whether all its clocks start together."
    )

    class Meta:
        verbose_name_plural = "embargoes"

    def __str__(self) -> str:
        return f"Until {self.lifts_at:%Y-%m-%d %H:%M} UTC"
