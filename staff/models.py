import datetime as dt

from django.db import models
from django.utils import timezone

REPORT_SECONDS = 10
_SILENT_AFTER = dt.timedelta(seconds=3 * REPORT_SECONDS)


class Day(models.Model):
    """How much was played on a UTC date. `staff.days` counts it."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(default=0, help_text="With the guests.")
    guests = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)
    counted_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(help_text="Whoever moves it on does the counting.")

    class Meta:
        default_permissions = ["view"]
        verbose_name = "players and games by day"
        verbose_name_plural = verbose_name

    def __str__(self) -> str:
        return str(self.date)


class Process(models.Model):
    """What a serving process last said of itself. One that is started again takes over its row."""

    name = models.CharField(primary_key=True, max_length=320)
    version = models.CharField(max_length=32)
    started_at = models.DateTimeField()
    reported_at = models.DateTimeField()
    solver = models.JSONField(help_text="The fields of a `Load`.")
    chores = models.JSONField(help_text="The fields of each `core.scheduler.Record`.")

    class Meta:
        default_permissions = ["view"]
        verbose_name = "processes and chores"
        verbose_name_plural = verbose_name

    def __str__(self) -> str:
        return self.name

    @property
    def is_silent(self) -> bool:
        """It has stopped, or cannot reach the database."""
        return timezone.now() - self.reported_at > _SILENT_AFTER
