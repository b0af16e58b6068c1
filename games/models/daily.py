import datetime as dt

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.embargo import Embargo
from games.models.layout import Layout

# An attempt that starts just before midnight still gets an hour.
OPEN_FOR = dt.timedelta(hours=25)


class Daily(models.Model):
    """The one deal of a UTC date."""

    date = models.DateField(primary_key=True)
    layout = models.OneToOneField(Layout, on_delete=models.PROTECT)
    embargo = models.OneToOneField(Embargo, on_delete=models.PROTECT)

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return f"Daily, {self.date.day} {self.date:%B %Y}"

    def get_absolute_url(self) -> str:
        return reverse("daily_of", args=[self.date.isoformat()])

    @property
    def par(self) -> int | None:
        return self.layout.par

    @property
    def solution(self) -> str:
        return self.layout.solution

    @property
    def opens_at(self) -> dt.datetime:
        return dt.datetime.combine(self.date, dt.time(), dt.UTC)

    @property
    def starts_end_at(self) -> dt.datetime:
        return self.opens_at + dt.timedelta(days=1)

    @property
    def closes_at(self) -> dt.datetime:
        return self.opens_at + OPEN_FOR

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def is_closing(self) -> bool:
        """Its date is past: attempts may still finish, but none may start."""
        return self.starts_end_at <= timezone.now() < self.closes_at
