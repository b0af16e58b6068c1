import datetime as dt
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.visitors import Visitor
from core.ids import new_id
from games.models import Contest, Contestant
from games.play import first_look
from modes.duels.bots import LEVELS

ATTEMPT_LASTS = dt.timedelta(minutes=15)
OPEN_FOR = dt.timedelta(days=7)
AWAY_AFTER = dt.timedelta(seconds=5)  # longer than a reload takes, and than a feed's refresh


class Kind(models.TextChoices):
    LIVE = "live"
    RECORDING = "recording"
    BOT = "bot"  # it becomes a recording's if a person takes the attempt on
    CHALLENGE = "challenge"


class Role(models.TextChoices):
    FIRST = "first"
    SECOND = "second"
    BOT = "bot"


class DuelOutcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Unmatched(models.TextChoices):
    """The reason why no second person plays."""

    GUEST = "guest", "A guest's attempt"
    PRACTICE = "practice", "A chosen bot"
    TOO_MANY = "too_many", "Too many were waiting"
    DECLINED = "declined", "Declined"
    EXPIRED = "expired", "Nobody came in time"
    WITHDRAWN = "withdrawn", "Voided, never seen, or a player has gone"


class Seek(models.Model):
    """A player who is looking for a rival. It becomes a `Side` with the same id."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    created_at = models.DateTimeField(default=timezone.now)
    socket = models.CharField(max_length=16, blank=True, help_text="The last to say it is here.")
    left_at = models.DateTimeField(null=True, blank=True, help_text="When that socket closed.")
    has_widened = models.BooleanField(default=False, help_text="It has looked for any rating.")
    is_cancelled = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["created_at"], condition=models.Q(is_cancelled=False), name="seeking_now"
            )
        ]

    def __str__(self) -> str:
        return f"Seek {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("duels:duel", args=[self.id])

    @property
    def waited(self) -> dt.timedelta:
        return timezone.now() - self.created_at


class Duel(models.Model):
    """Two attempts at one deal. It has its first side's id, and its contest's row is its lock."""

    id = models.CharField(primary_key=True, max_length=12, editable=False)
    kind = models.CharField(max_length=9, choices=Kind)
    contest = models.OneToOneField(Contest, on_delete=models.PROTECT)
    bot_level = models.CharField(max_length=12, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    open_until = models.DateTimeField(
        null=True, blank=True, help_text="Only while a second person may still start."
    )
    unmatched = models.CharField(max_length=9, choices=Unmatched, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    is_rated = models.BooleanField("rated", default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["open_until"], condition=models.Q(closed_at=None), name="unclosed_duels"
            )
        ]

    def __str__(self) -> str:
        return f"Duel {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("duels:duel", args=[self.id])

    @cached_property
    def by_role(self) -> dict[str, "Side"]:
        return {side.role: side for side in self.sides.all()}

    @property
    def first(self) -> "Side":
        return self.by_role[Role.FIRST]

    @property
    def second(self) -> "Side | None":
        return self.by_role.get(Role.SECOND)

    @property
    def bot(self) -> "Side | None":
        return self.by_role.get(Role.BOT)

    @property
    def people(self) -> list["Side"]:
        return [self.first, self.second] if self.second else [self.first]

    def side_of(self, visitor: Visitor) -> "Side | None":
        return next((side for side in self.people if side.is_held_by(visitor)), None)


class Side(Contestant):
    """One attempt's part in a duel. A challenged player's has no entrant until they accept."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    duel = models.ForeignKey(Duel, on_delete=models.CASCADE, related_name="sides", db_index=False)
    role = models.CharField(max_length=6, choices=Role)
    outcome = models.CharField(
        max_length=5, choices=DuelOutcome, blank=True, help_text="Against the other person."
    )
    rating_change = models.IntegerField(null=True, blank=True)
    left_at = models.DateTimeField(
        null=True, blank=True, help_text="In a live duel: when its player closed the table."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["duel", "role"], name="raced_once")]

    def __str__(self) -> str:
        if self.is_bot:
            return LEVELS[self.duel.bot_level].label
        return super().__str__()

    @property
    def is_bot(self) -> bool:
        return self.role == Role.BOT

    @property
    def has_gone(self) -> bool:
        return not self.is_bot and super().has_gone

    @property
    def is_away(self) -> bool:
        """Returns whether a live duel's player has left their running game, or never came to it."""
        game = self.running_game
        if not game or self.duel.kind != Kind.LIVE:
            return False
        since = game.started_at if first_look.is_awaited(game) else self.left_at
        return since is not None and timezone.now() - since >= AWAY_AFTER

    @property
    def rival(self) -> "Side":
        """Returns the other person if there is one, and otherwise the bot."""
        duel = self.duel
        rival = (duel.second or duel.bot) if self.role == Role.FIRST else duel.first
        assert rival is not None
        return rival

    @property
    def topic(self) -> str:
        return topic_of(self.pk)


def topic_of(side_id: str) -> str:
    return f"duel.{side_id}"
