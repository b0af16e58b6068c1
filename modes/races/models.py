import datetime as dt
from enum import StrEnum
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Block
from accounts.signing_in.names import DELETED_PLAYER, shown_name
from accounts.visitors import Visitor
from core.ids import new_id
from games.engine.variants import Variant, parse_variant
from games.models import Entrant, Game, Layout
from games.solver.answers import Difficulty

LEAST_SEATS, MOST_SEATS = 2, 8
LEAST_MINUTES, USUAL_MINUTES, MOST_MINUTES = 1, 15, 60
LONGEST_GUEST_NAME = 20
HEARTBEAT = dt.timedelta(seconds=10)


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    RACING = "racing"
    OVER = "over"


class Race(models.Model):
    """A room that gathers players for a contest. Its phase follows from the clock and its seats."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    layout = models.OneToOneField(Layout, on_delete=models.PROTECT)
    is_public = models.BooleanField(default=False)
    minutes = models.PositiveSmallIntegerField(default=USUAL_MINUTES)
    difficulty = models.CharField(
        max_length=6,
        choices=[(each.value, each.value) for each in Difficulty],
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
    def series_id(self) -> str:
        return self.first_race_id or self.id

    @property
    def seats_by_seniority(self) -> list["Seat"]:
        """The maker's, and then in order of sitting down. None of a deleted or banned player."""
        seats = (seat for seat in self.seats.all() if seat.is_usable)
        maker = Visitor(self.maker_id, "")
        return sorted(seats, key=lambda seat: (not seat.is_held_by(maker), seat.pk))

    @property
    def host(self) -> "Seat | None":
        """Who chooses the game, and may remove a player."""
        return next(iter(self.seats_by_seniority), None)

    @property
    def starter(self) -> "Seat | None":
        """Who may start without the unready: the host if ready, so never someone who has left."""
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
        """Each blocker and blocked, among the players of this race and of its rematch."""
        if not any(seat.is_over for seat in self.seats.all()):
            return set()
        seats = [*self.seats.all(), *(self.rematch.seats.all() if self.rematch else ())]
        players = {seat.player_id for seat in seats if seat.player_id}
        blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
        return set(blocks.values_list("blocker", "blocked"))

    @cached_property
    def series_seats(self) -> list["Seat"]:
        """The seats of all the races in its series, while its rematch waits to start."""
        if not self.first_race_id or not self.rematch or self.rematch.starts_at:
            return []
        in_series = models.Q(race=self.series_id) | models.Q(race__first_race_id=self.series_id)
        return list(Seat.objects.filter(in_series))

    def seat_of(self, visitor: Visitor) -> "Seat | None":
        return next((seat for seat in self.seats.all() if seat.is_held_by(visitor)), None)

    @property
    def has_voided_win(self) -> bool:
        return any(
            it.entrant and it.entrant.is_won and it.entrant.voided for it in self.seats.all()
        )

    @property
    def winner(self) -> "Seat | None":
        return next((seat for seat in self.seats.all() if seat.place == 1), None)


class Seat(models.Model):
    race = models.ForeignKey(Race, on_delete=models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL
    )
    guest_id = models.CharField(max_length=32, blank=True, db_index=True)
    guest_name = models.CharField(
        max_length=LONGEST_GUEST_NAME, blank=True, default="", db_default=""
    )
    is_ready = models.BooleanField(default=False)
    entrant = models.OneToOneField(Entrant, null=True, blank=True, on_delete=models.PROTECT)
    socket = models.CharField(max_length=16, blank=True, help_text="The last to say it is here.")
    seen_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["race", "number"], name="one_to_a_seat")]

    def __str__(self) -> str:
        """No account's name has a space in it."""
        if self.player:
            return shown_name(self.player.username, self.player.is_active)
        return f"Guest {self.guest_name or self.number}" if self.guest_id else DELETED_PLAYER

    @property
    def is_deleted(self) -> bool:
        return not self.player_id and not self.guest_id

    @property
    def is_usable(self) -> bool:
        return self.player.is_active if self.player else bool(self.guest_id)

    @property
    def game(self) -> Game | None:
        return self.entrant.game if self.entrant else None

    @property
    def game_id(self) -> str | None:
        return self.entrant.game_id if self.entrant else None

    @property
    def is_over(self) -> bool:
        return bool(self.entrant and self.entrant.is_over)

    @property
    def place(self) -> int | None:
        return self.entrant.place if self.entrant else None

    @property
    def is_present(self) -> bool:
        return self.seen_at is not None and timezone.now() - self.seen_at < 2.5 * HEARTBEAT

    @property
    def is_standing_by(self) -> bool:
        """Ready, and has not gone since. A program that opens no socket cannot be seen to go."""
        return self.is_ready and (self.is_present or not self.socket)

    @property
    def has_come(self) -> bool:
        """A rematch keeps a seat for each racer, before they know of it."""
        return bool(self.socket or self.seen_at or self.is_ready)

    @property
    def is_still_racing(self) -> bool:
        """In the race that this one is the rematch of."""
        previous = getattr(self.race, "previous", None)
        earlier = previous and previous.seat_of(self.holder)
        return bool(earlier and not earlier.is_over)

    @property
    def holder(self) -> Visitor:
        return Visitor(self.player_id, self.guest_id)

    def is_held_by(self, visitor: Visitor) -> bool:
        return visitor.is_player(self.player_id, self.guest_id)


class Removal(models.Model):
    """Someone whom a host has removed. They cannot sit down there again, or in a rematch."""

    first_race = models.ForeignKey(Race, on_delete=models.CASCADE, related_name="removals")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE
    )
    guest_id = models.CharField(max_length=32, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.player or 'A guest'}, from race {self.first_race_id}"
