import datetime as dt
from enum import StrEnum
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy, override

from accounts.guest_labels import guest_called
from accounts.models import Block
from accounts.signing_in.guest_names import LONGEST_GUEST_NAME
from accounts.visitors import Visitor
from core.ids import new_id
from core.languages import ENGLISH
from games.engine.variants import Variant, parse_variant
from games.models import Contestant, Layout
from games.solver.answers import Difficulty

LEAST_SEATS, MOST_SEATS = 2, 8
LEAST_MINUTES, USUAL_MINUTES, MOST_MINUTES = 1, 15, 60
HEAD_STARTS = (0, 1, 2, 5, 10)  # in minutes
HEARTBEAT = dt.timedelta(seconds=10)


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    RACING = "racing"
    OVER = "over"


class DecidedBy(models.TextChoices):
    # Translators: A choice under "Who wins".
    TIME = "time", gettext_lazy("Fastest")
    MOVES = "moves", gettext_lazy("Fewest moves")


class Race(models.Model):
    """A room that gathers players for a contest. Its phase follows from the clock and its seats."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    layout = models.OneToOneField(Layout, on_delete=models.PROTECT)
    is_public = models.BooleanField(default=False)
    minutes = models.PositiveSmallIntegerField(default=USUAL_MINUTES)
    by = models.CharField(
        "decided by", max_length=5, choices=DecidedBy, default=DecidedBy.TIME, db_default="time"
    )
    difficulty = models.CharField(
        max_length=6,
        choices=[(level.value, level.value) for level in Difficulty],
        blank=True,
        default="",
        db_default="",
        help_text="As the host chose it. Blank for any.",
    )
    first_race_id = models.CharField(
        max_length=12,
        blank=True,
        default="",
        db_default="",
        db_index=True,
        help_text="For a rematch: the race that began the series.",
    )
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="rooms_made",
        help_text="Of the race that began the series.",
    )
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    starts_at = models.DateTimeField(null=True, blank=True, db_index=True)
    rematch = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="previous"
    )

    def __str__(self) -> str:
        return f"Race {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("races:room", args=[self.id])

    @property
    def ends_at(self) -> dt.datetime | None:
        return self.starts_at and self.starts_at + dt.timedelta(minutes=self.minutes)

    @property
    def phase(self) -> Phase:
        if not self.starts_at:
            return Phase.WAITING
        if timezone.now() < self.starts_at:
            return Phase.COUNTDOWN
        return Phase.OVER if all(seat.is_over for seat in self.seats.all()) else Phase.RACING

    @property
    def is_full(self) -> bool:
        return len(self.seats.all()) >= MOST_SEATS

    @property
    def variant(self) -> Variant:
        return parse_variant(self.layout.variant)

    @property
    def chosen_difficulty(self) -> Difficulty | None:
        return Difficulty(self.difficulty) if self.difficulty else None

    @property
    def is_by_moves(self) -> bool:
        return self.by == DecidedBy.MOVES

    @property
    def has_head_starts(self) -> bool:
        return any(seat.head_start for seat in self.seats.all())

    @property
    def series_id(self) -> str:
        return self.first_race_id or self.id

    @property
    def seats_by_seniority(self) -> list["Seat"]:
        """Returns the maker's seat, then the rest in order of arrival, less any who have gone."""
        seats = (seat for seat in self.seats.all() if not seat.has_gone)
        maker = Visitor(self.maker_id, "")
        return sorted(seats, key=lambda seat: (not seat.is_held_by(maker), seat.pk))

    @property
    def host(self) -> "Seat | None":
        """Returns who chooses the game, and may remove a player."""
        return next(iter(self.seats_by_seniority), None)

    @property
    def starter(self) -> "Seat | None":
        """Returns who may start without the unready: the most senior of those who are ready."""
        ready = [seat for seat in self.seats_by_seniority if seat.is_standing_by]
        if self.starts_at or len(ready) < LEAST_SEATS:
            return None
        return next((seat for seat in ready if seat.is_present), ready[0])

    @property
    def is_due_to_start(self) -> bool:
        seats = self.seats.all()
        is_gathered = len(seats) >= LEAST_SEATS and all(seat.is_standing_by for seat in seats)
        return is_gathered and not self.starts_at

    @cached_property
    def rematch_blocks(self) -> set[tuple[int | None, int | None]]:
        """Returns each blocker and blocked, among the players of this race and of its rematch."""
        if not any(seat.is_over for seat in self.seats.all()):
            return set()
        seats = [*self.seats.all(), *(self.rematch.seats.all() if self.rematch else ())]
        players = {seat.player_id for seat in seats if seat.player_id}
        blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
        return set(blocks.values_list("blocker", "blocked"))

    @cached_property
    def series_seats(self) -> list["Seat"]:
        """Returns the seats of all the races in its series, while its rematch waits to start."""
        if not self.first_race_id or not self.rematch or self.rematch.starts_at:
            return []
        in_series = models.Q(race=self.series_id) | models.Q(race__first_race_id=self.series_id)
        return list(Seat.objects.filter(in_series))

    def seat_of(self, visitor: Visitor) -> "Seat | None":
        return next((seat for seat in self.seats.all() if seat.is_held_by(visitor)), None)

    def seat_numbered(self, number: int, name: str | None = None) -> "Seat | None":
        """Returns that seat. `name` is whom the caller saw in it, since a seat can change hands."""
        seats = (seat for seat in self.seats.all() if name in (None, seat.plain_name))
        return next((seat for seat in seats if seat.number == number), None)

    @property
    def has_voided_win(self) -> bool:
        return any(
            seat.entrant and seat.entrant.is_won and seat.entrant.voided
            for seat in self.seats.all()
        )

    @property
    def winners(self) -> list["Seat"]:
        """Returns the finisher who is first so far, or those who share that place."""
        return [seat for seat in self.seats.all() if seat.place == 1]


class Seat(Contestant):
    """A place in a room. It has no entrant until the race starts."""

    race = models.ForeignKey(Race, on_delete=models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    guest_name = models.CharField(
        max_length=LONGEST_GUEST_NAME, blank=True, default="", db_default=""
    )
    is_ready = models.BooleanField(default=False)
    head_start = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="The minutes that are taken off their time."
    )
    socket = models.CharField(max_length=16, blank=True, help_text="The last to say it is here.")
    seen_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["race", "number"], name="one_to_a_seat")]

    @property
    def name_as_guest(self) -> str:
        return guest_called(self.guest_name or self.number)

    @property
    def plain_name(self) -> str:
        """Returns its name in English, which is the same whoever reads it."""
        if self.player and self.player.is_active:
            return self.player.username
        with override(ENGLISH):
            return str(self)

    @property
    def place(self) -> int | None:
        return self.entrant.place if self.entrant else None

    @property
    def head_start_ms(self) -> int:
        return self.head_start * 60_000

    @property
    def counted_ms(self) -> int:
        """Returns the time of their finished game less their head start. It can be negative."""
        assert self.entrant is not None
        return (self.entrant.elapsed_ms or 0) - self.head_start_ms

    @property
    def is_present(self) -> bool:
        return self.seen_at is not None and timezone.now() - self.seen_at < 2.5 * HEARTBEAT

    @property
    def is_standing_by(self) -> bool:
        """Returns whether they are ready and still here, as a program with no socket always is."""
        return self.is_ready and (self.is_present or not self.socket)

    @property
    def has_come(self) -> bool:
        """Returns whether they have turned up, since a rematch keeps a seat for each racer."""
        return bool(self.socket or self.seen_at or self.is_ready)

    @property
    def is_still_racing(self) -> bool:
        """Returns whether they are still playing in the race that this one is the rematch of."""
        previous = getattr(self.race, "previous", None)
        earlier = previous and previous.seat_of(self.holder)
        return bool(earlier and not earlier.is_over)


def plain_name_of(seat: Seat | None) -> str:
    return seat.plain_name if seat else ""


class Removal(models.Model):
    """Someone whom a host has removed. They cannot sit down there again, or in a rematch."""

    first_race = models.ForeignKey(Race, on_delete=models.CASCADE, related_name="removals")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE
    )
    guest_id = models.CharField(max_length=32, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.player or 'A guest'}, from race {self.first_race_id}"
