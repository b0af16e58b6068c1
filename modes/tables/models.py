"""A shared table, its seats, and the games that have been dealt at it."""

import datetime as dt

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.guest_labels import guest_called
from accounts.signing_in.guest_names import LONGEST_GUEST_NAME
from accounts.visitors import Visitor
from core.ids import new_id
from games.models import Game, Participant
from games.solver.answers import Difficulty

MOST_SEATS = 4
MOST_VISITORS = 100  # over a table's life, since each keeps their number
PRESENT_FOR = dt.timedelta(seconds=15)  # after a socket last said so, in case its process dies


class Turns(models.TextChoices):
    FREE = "free", gettext_lazy("Anyone moves")
    ALTERNATE = "alternate", gettext_lazy("One move each")
    # Translators: They point at cards, to suggest a move.
    COACH = "coach", gettext_lazy("The host moves, the others point")


class Table(models.Model):
    """Seats that play one game after another together. Whoever has its address may take one."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    game = models.OneToOneField(
        Game, on_delete=models.CASCADE, related_name="+", help_text="The latest."
    )
    turns = models.CharField(max_length=9, choices=Turns, default=Turns.FREE)
    difficulty = models.CharField(
        max_length=6,
        choices=[(level.value, level.value) for level in Difficulty],
        blank=True,
        help_text="Of its next deals. Blank for any.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Table {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("tables:table", args=[self.id])

    @property
    def seated(self) -> list["Seat"]:
        """Returns the seats that someone is in, in order of their first arrival."""
        return [seat for seat in self.seats.all() if seat.is_taken]

    @property
    def host(self) -> "Seat | None":
        """Returns who chooses the turns, and may remove a player."""
        return next(iter(self.seated), None)

    @property
    def is_full(self) -> bool:
        return len(self.seated) >= MOST_SEATS

    def seat_of(self, visitor: Visitor) -> "Seat | None":
        return next((seat for seat in self.seated if seat.is_held_by(visitor)), None)


class SeatQuerySet(models.QuerySet["Seat"]):
    def taken(self) -> "SeatQuerySet":
        """Returns those of which `is_taken` is true."""
        return self.filter(Q(player__is_active=True) | ~Q(guest_id=""), status=Seat.Status.SEATED)

    def held_by(self, visitor: Visitor) -> "SeatQuerySet":
        if visitor.user_id:
            return self.filter(player=visitor.user_id)
        return self.filter(guest_id=visitor.guest_id) if visitor.guest_id else self.none()


class Seat(Participant):
    """One person's place at a table. It stays when they go, since the log has its number."""

    class Status(models.TextChoices):
        SEATED = "seated"
        LEFT = "left"
        REMOVED = "removed"

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="table_seats",
    )
    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1. It is never given to another.")
    colour = models.PositiveSmallIntegerField(help_text="From 1. No two who are seated share one.")
    guest_name = models.CharField(max_length=LONGEST_GUEST_NAME, blank=True)
    status = models.CharField(max_length=7, choices=Status, default=Status.SEATED)
    present_until = models.DateTimeField(db_index=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_to_a_tables_seat")
        ]

    @property
    def name_as_guest(self) -> str:
        return guest_called(self.guest_name or self.number)

    @property
    def initial(self) -> str:
        """Returns the letter or digit that stands for it, which is the same in every language."""
        is_named = self.player and self.player.is_active
        return str(self.player if is_named else self.guest_name or self.number)[0].upper()

    @property
    def is_nameless(self) -> bool:
        """Returns whether it is a guest's, who is known only by its number."""
        return bool(self.guest_id) and not self.guest_name

    @property
    def is_taken(self) -> bool:
        """Returns whether its holder is still seated, and neither banned nor deleted."""
        return self.status == self.Status.SEATED and not self.has_gone

    @property
    def is_present(self) -> bool:
        return self.present_until > timezone.now()


class Deal(models.Model):
    """A game at a table. It has no player of its own, so that it outlives any one account."""

    game = models.OneToOneField(
        Game, primary_key=True, on_delete=models.CASCADE, related_name="table_deal"
    )
    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="deals")
    finishers = models.ManyToManyField(
        Seat, related_name="finished", help_text="Who was seated when it ended. It is theirs."
    )

    def __str__(self) -> str:
        return f"Game {self.game_id} at table {self.table_id}"
