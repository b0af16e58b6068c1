import datetime as dt
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.ids import new_id
from games.models import Contest
from games.models.layout import variant_field
from games.solver.answers import Difficulty
from modes.clubs.models.club import LONGEST_NAME, Club

USUAL_DEALS, USUAL_MINUTES = 3, 15


class RankedBy(models.TextChoices):
    TIME = "time", "The fastest win"
    MOVES = "moves", "The win in fewest moves"


class EventPhase(StrEnum):
    UPCOMING = "upcoming"
    OPEN = "open"
    OVER = "over"


class Repeat(models.Model):
    """A weekly series of events, each made on the terms of the one before as that opens.

    Every window is counted from one that is fixed here, so a change of the clocks moves no other.
    """

    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    is_running = models.BooleanField(default=True)
    is_sites_own = models.BooleanField("the site's own", default=False)

    class Meta:
        verbose_name = "weekly repeat"
        constraints = [
            models.UniqueConstraint(
                fields=["is_sites_own"],
                condition=models.Q(is_sites_own=True),
                name="one_weekly_event_of_the_site",
            )
        ]

    def __str__(self) -> str:
        return f"{self.latest or 'Nothing'}, every week"

    @property
    def latest(self) -> "Event | None":
        return self.events.order_by("number").last()


class Event(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    club = models.ForeignKey(
        Club,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="events",
        db_index=False,
        help_text="None if it is public.",
    )
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="events_made",
    )
    repeat = models.ForeignKey(
        Repeat,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="events",
        db_index=False,
    )
    number = models.PositiveIntegerField(default=1, help_text="Among those of its repeat.")

    deals = models.PositiveSmallIntegerField(default=USUAL_DEALS)
    by = models.CharField(max_length=5, choices=RankedBy, default=RankedBy.TIME)
    minutes = models.PositiveSmallIntegerField(default=USUAL_MINUTES, help_text="For each attempt.")
    variant = variant_field()
    difficulty = models.CharField(
        max_length=6, choices=[(level.value, level.value) for level in Difficulty], blank=True
    )
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64, default="UTC")

    is_announced = models.BooleanField(default=False, editable=False)
    closed_at = models.DateTimeField(
        null=True, blank=True, help_text="When its final standings were stored."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["repeat", "number"], name="one_event_a_week")
        ]
        indexes = [models.Index(fields=["club", "ends_at"], name="events_of_a_club")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events:event", args=[self.pk])

    @property
    def phase(self) -> EventPhase:
        now = timezone.now()
        if self.closed_at or now >= self.ends_at:
            return EventPhase.OVER
        return EventPhase.UPCOMING if now < self.starts_at else EventPhase.OPEN

    @property
    def repeats(self) -> bool:
        return bool(self.repeat and self.repeat.is_running)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def attempt_lasts(self) -> dt.timedelta:
        return dt.timedelta(minutes=self.minutes)


class Round(models.Model):
    """One deal of an event. It has no row until it is dealt, shortly before the event opens."""

    event = models.ForeignKey(
        Event, on_delete=models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    contest = models.OneToOneField(Contest, on_delete=models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="dealt_once")]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.event}"
