import datetime as dt

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models.embargo import Embargo
from games.models.layout import Layout

# An attempt that starts just before midnight still gets an hour.
OPEN_FOR = dt.timedelta(hours=25)
# So that no time zone loses a daily streak to the UTC day.
CATCH_UP_FOR = dt.timedelta(hours=24)


class Daily(models.Model):
    """The one deal of a UTC date.

    It has an embargo but no entrants. Its leaderboards are queries over results, so a deleted
    account leaves them.
    """

    date = models.DateField(primary_key=True)
    layout = models.OneToOneField(Layout, on_delete=models.PROTECT)
    embargo = models.OneToOneField(Embargo, on_delete=models.PROTECT)
    is_dealt_late = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="For the archive, after its date, so nobody is ranked in it.",
    )

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        # Translators: A game's title.
        return _("Daily, {date}").format(date=date_format(self.date))

    def get_absolute_url(self) -> str:
        return reverse("daily_of", args=[self.date.isoformat()])

    @property
    def is_dealt(self) -> bool:
        """Whether it has cards. A date in the archive has none until somebody plays it."""
        return self.layout_id is not None

    @property
    def par(self) -> int | None:
        return self.layout.par if self.is_dealt else None

    @property
    def solution(self) -> str:
        return self.layout.solution if self.is_dealt else ""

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
    def catch_up_ends_at(self) -> dt.datetime:
        """The last moment at which a win of this daily keeps a daily streak."""
        return self.closes_at + CATCH_UP_FOR

    @property
    def can_be_caught_up(self) -> bool:
        return timezone.now() <= self.catch_up_ends_at

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def is_closing(self) -> bool:
        """Whether its date is past, so that attempts may still finish but none may start."""
        return self.starts_end_at <= timezone.now() < self.closes_at
