"""Clubs, their events and the standings, with the locks on them."""

import datetime as dt
from contextlib import AbstractContextManager
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.signing_in.names import require_no_listed_word
from core.database import one_at_a_time
from core.ids import new_id
from core.lines import has_controls, looks_blank
from games.models import Contest, Entrant, Participant
from games.models.layout import variant_field
from games.solver.answers import Difficulty
from modes.clubs.events.names import event_name
from modes.clubs.refusals import NameTooLong, NoName, UnprintableName

LONGEST_NAME = 40
USUAL_DEALS, USUAL_MINUTES = 3, 15
PODIUM = 3


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    founder = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="clubs_founded",
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(
        null=True, blank=True, help_text="Its members can still read its results."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.pk])

    @property
    def invitation(self) -> "Invitation":
        return self.invitations.get(is_current=True)


class Membership(models.Model):
    club = models.ForeignKey(
        Club, on_delete=models.CASCADE, related_name="memberships", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships"
    )
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class Invitation(models.Model):
    """A club's link. Earlier ones are kept, to tell whoever follows one that it was renewed."""

    key = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="invitations")
    is_current = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(is_current=True), name="one_link_to_a_club"
            )
        ]

    def __str__(self) -> str:
        return f"An invitation to {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:invitation", args=[self.key])


class Removal(models.Model):
    """A ban on a member who was removed, and who may still have the link."""

    club = models.ForeignKey(
        Club, on_delete=models.CASCADE, related_name="removals", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="club_removals"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="removed_from_a_club_once")
        ]

    def __str__(self) -> str:
        return f"{self.player}, removed from {self.club}"


class RankedBy(models.TextChoices):
    TIME = "time", gettext_lazy("The fastest win")
    MOVES = "moves", gettext_lazy("The win in fewest moves")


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
        return event_name(self.name)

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
        # Translators: One player's attempt at a round of an event.
        return _("{name}, round {number}").format(name=self.entry, number=self.round.number)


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


def checked_name(text: str, *, was: str = "") -> str:
    """Returns a club's or an event's name with its spaces tidied, or refuses it.

    It may keep the name that it `was`, whatever words staff have listed since.
    """
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise NameTooLong(most=LONGEST_NAME)
    if has_controls(name):
        raise UnprintableName
    if looks_blank(name):
        raise NoName
    if name != was:
        require_no_listed_word(name)
    return name


def club_lock(club_id: str | None) -> AbstractContextManager[None]:
    """Locks a club and all its events, or with None all the public events.

    One lock leaves no order to get wrong. Hold it for a few queries, never while the solver works.
    """
    return one_at_a_time(f"club:{club_id}")


def player_lock(player_id: int) -> AbstractContextManager[None]:
    """Locks the limits on one player. Take it before a club's."""
    return one_at_a_time(f"clubs of:{player_id}")
