from django.conf import settings
from django.db import models

from games.models import Entrant, Participant
from modes.clubs.models.event import Event, Round

PODIUM = 3


class Entry(Participant):
    """A player's part in an event. It outlives their account, so that nobody else moves up."""

    event = models.ForeignKey(
        Event, on_delete=models.PROTECT, related_name="entries", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="event_entries",
    )
    guest_id = ""  # no column, since an event needs an account

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="enter_once")]


class Attempt(models.Model):
    entry = models.ForeignKey(
        Entry, on_delete=models.CASCADE, related_name="attempts", db_index=False
    )
    round = models.ForeignKey(Round, on_delete=models.PROTECT, related_name="attempts")
    entrant = models.OneToOneField(Entrant, on_delete=models.PROTECT)
    void_reason = models.CharField(
        max_length=200, blank=True, help_text="Only if an organiser voided it, and not staff."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "round"], name="attempt_once")]

    def __str__(self) -> str:
        return f"{self.entry}, round {self.round.number}"


class Scoreboard(models.Model):
    """An event's standings, as one value.

    One ending can change everybody's points, and rewriting 10,000 rows would hold up moves.
    """

    event = models.OneToOneField(Event, primary_key=True, on_delete=models.CASCADE)
    lines = models.TextField(blank=True, help_text="One of JSON for each entry, in order.")
    attempts = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0, help_text="Each count that is stored adds 1.")

    def __str__(self) -> str:
        return f"The standings of {self.event}"


class Place(models.Model):
    """An entry's final rank and points, for seasons and trophies. Only a void changes it."""

    entry = models.OneToOneField(Entry, primary_key=True, on_delete=models.CASCADE)
    event = models.ForeignKey(
        Event, on_delete=models.CASCADE, related_name="places", db_index=False
    )
    rank = models.PositiveIntegerField()
    half_points = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["event", "rank"], name="places_in_an_event")]

    def __str__(self) -> str:
        return f"{self.entry}, number {self.rank} in {self.event}"
