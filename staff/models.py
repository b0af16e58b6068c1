import datetime as dt
from typing import Any

from django.contrib.auth.models import Group
from django.db import models
from django.dispatch import receiver
from django.utils import timezone

REPORT_SECONDS = 10
_SILENT_AFTER = dt.timedelta(seconds=3 * REPORT_SECONDS)


class Day(models.Model):
    """The figures of play on one UTC date. `staff.days` counts them."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(default=0, help_text="With the guests.")
    guests = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)
    counted_at = models.DateTimeField()

    class Meta:
        default_permissions = ["view"]
        verbose_name = "players and games by day"
        verbose_name_plural = verbose_name

    def __str__(self) -> str:
        return str(self.date)


class Process(models.Model):
    """The last report of a serving process. One that is started again takes over its row."""

    name = models.CharField(primary_key=True, max_length=320)
    role = models.CharField(max_length=16, blank=True, help_text="Blank if it does everything.")
    version = models.CharField(max_length=32)
    started_at = models.DateTimeField()
    reported_at = models.DateTimeField()
    solver = models.JSONField(help_text="The fields of a `Load`.")
    tasks = models.JSONField(help_text="The fields of each `core.scheduler.Record`.")

    class Meta:
        default_permissions = ["view"]
        verbose_name = "processes and tasks"
        verbose_name_plural = verbose_name

    def __str__(self) -> str:
        return self.name

    @property
    def is_silent(self) -> bool:
        """Returns whether its reports have ceased: it has died, or cannot reach the database."""
        return timezone.now() - self.reported_at > _SILENT_AFTER

    @property
    def is_worker(self) -> bool:
        return self.role in ("", "worker")


@receiver(models.signals.pre_save, sender=Group)
def make_way_for_loaded(instance: Group, raw: bool, using: str, **kwargs: Any) -> None:
    """Deletes a group with no members whose name `loaddata` is about to give to another id.

    A dump is loaded into a new database, where a migration has made the Moderators group.
    """
    if raw:
        namesakes = Group.objects.using(using).filter(name=instance.name, user=None)
        namesakes.exclude(pk=instance.pk).delete()
