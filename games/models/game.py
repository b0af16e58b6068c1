"""A game, and the rows of its log."""

import datetime as dt

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.visitors import Visitor
from core import clock
from core.ids import new_id  # the first migrations import it from here
from games.models.daily import Daily
from games.models.embargo import Embargo
from games.models.layout import Layout
from games.models.terms import StoredTerms, Unranked

DAILY_KIND = "daily"
# The time of such a game says nothing of its player: it is a client's word, a program's, or lost.
UNTRUSTED_REASONS = (Unranked.OFFLINE, Unranked.BOT, Unranked.CLOCK)
# No statistic takes the time of these.
UNTIMED_REASONS = (*UNTRUSTED_REASONS, Unranked.RELAXED)
KIND_LENGTH = 32
OFFLINE_KEY_LENGTH = 128
LONG_LOG = 500
KIND_LABELS: dict[str, str | Promise] = {}  # filled by `games.modes`

_MILLISECOND = dt.timedelta(milliseconds=1)


def kind_choices() -> list[tuple[str, str | Promise]]:
    """Returns the kinds of game. It is a function so that a new mode needs no migration."""
    return list(KIND_LABELS.items())


class GameQuerySet(models.QuerySet["Game"]):
    def played_by(self, visitor: Visitor) -> "GameQuerySet":
        if visitor.user_id:
            return self.filter(player_id=visitor.user_id)
        return self.filter(guest_id=visitor.guest_id) if visitor.guest_id else self.none()

    def daily_attempts(self) -> "GameQuerySet":
        """Returns the attempts at dailies, without the practice games on their layouts."""
        return self.filter(kind=DAILY_KIND)


class Game(StoredTerms):
    """A starting layout and the terms of play. What happened is in its log of commands."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="games",
        db_index=False,
    )
    guest_id = models.CharField(max_length=32, blank=True, db_index=True)
    bot_name = models.CharField(
        max_length=20, blank=True, default="", db_default="", help_text="If the site played it."
    )
    started_signed_in = models.BooleanField()
    kind = models.CharField(max_length=KIND_LENGTH, choices=kind_choices)
    layout = models.ForeignKey(Layout, on_delete=models.PROTECT)
    daily = models.ForeignKey(Daily, null=True, blank=True, on_delete=models.PROTECT)
    imported = models.BooleanField(default=False)
    given_moves = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Those that it began with, which took no time."
    )
    offline_key = models.CharField(
        max_length=OFFLINE_KEY_LENGTH,
        blank=True,
        default="",
        db_default="",
        editable=False,
        help_text="Its client's name for a game that was played offline.",
    )
    ghost = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_unseen = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Its player has yet to be shown the cards, which may move its start.",
    )
    # What `core.clock` said at its start.
    clock_id = models.BigIntegerField(null=True, blank=True, editable=False)
    clock_zero_ms = models.BigIntegerField(null=True, blank=True, editable=False)
    deadline = models.DateTimeField(null=True, blank=True)
    awaits_deadline = models.BooleanField(default=False, editable=False)
    embargo = models.ForeignKey(Embargo, null=True, blank=True, on_delete=models.PROTECT)

    # Kept by `games.play.log`, so that lists need not read logs.
    has_move = models.BooleanField(default=False, editable=False)
    last_played_at = models.DateTimeField(null=True, blank=True, editable=False)
    log_length = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="It lags during play."
    )
    packed_length = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="The entries that have no rows."
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"],
                condition=models.Q(kind=DAILY_KIND),
                name="one_attempt_at_a_daily",
            ),
            models.UniqueConstraint(
                fields=["player", "offline_key"],
                condition=~models.Q(offline_key=""),
                name="one_upload_by_a_player",
            ),
            models.UniqueConstraint(
                fields=["guest_id", "offline_key"],
                condition=~models.Q(offline_key="") & ~models.Q(guest_id=""),
                name="one_upload_by_a_guest",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="games_of_a_player"),
            models.Index(fields=["last_played_at"], name="games_being_played"),
            models.Index(fields=["layout", "player", "guest_id"], name="own_games_of_a_layout"),
            models.Index(
                fields=["deadline"], condition=models.Q(awaits_deadline=True), name="games_due"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.id])

    @property
    def title(self) -> str:
        if self.daily_id:
            return str(Daily(date=self.daily_id))
        if self.layout.number:
            return str(self.layout)
        name = _("Imported game") if self.imported else self.get_kind_display()
        return self.layout.labelled(name)

    @property
    def player_name(self) -> str:
        """Returns its player's name, as written in the middle of a sentence."""
        if self.player and not self.player.is_active:
            # Translators: In place of a name, in any sentence. Use a form that needs no case.
            return _("a banned player")
        if self.is_by_token:
            # Translators: In place of a name, in any sentence: a program that plays for them.
            return _("{player}'s bot").format(player=self.player)
        if self.unranked_reason == Unranked.SHARED:
            # Translators: In place of a name, in any sentence. Use a form that needs no case.
            return _("a shared table")
        if self.bot_name:
            return _(self.bot_name)
        # Translators: In place of a name, in any sentence. Use a form that needs no case.
        return str(self.player or _("a guest"))

    @property
    def leaderboard_url(self) -> str | None:
        """Returns the page with the leaderboards of this game's deal."""
        if self.daily_id:
            return Daily(date=self.daily_id).get_absolute_url()
        return self.layout.page_url

    @property
    def is_offline(self) -> bool:
        """Returns whether its times are its client's word."""
        return bool(self.offline_key)

    @property
    def is_by_token(self) -> bool:
        """Returns whether a token started it, or has played in it."""
        return self.unranked_reason == Unranked.BOT

    @property
    def is_relaxed(self) -> bool:
        """Returns whether it is played with no clock. No page shows its time."""
        return self.unranked_reason in (Unranked.RELAXED, Unranked.SHARED)

    @property
    def is_a_challenge(self) -> bool:
        """Returns whether it is over, and a fair mark for someone who plays its deal afresh."""
        result = getattr(self, "result", None)
        if not result or result.voided or not result.moves or self.given_moves or self.is_offline:
            return False
        return not self.is_relaxed and (bool(result.elapsed_ms) or not result.is_won)

    @property
    def is_embargoed(self) -> bool:
        return bool(self.embargo and self.embargo.lifts_at > timezone.now())

    @property
    def is_long(self) -> bool:
        """Returns whether reading its log is more than the work of a page."""
        return self.log_length > LONG_LOG

    @property
    def deadline_ms(self) -> int | None:
        return self.ms_at(self.deadline) if self.deadline else None

    def mark_clock(self, behind_ms: int = 0) -> dict[str, int]:
        """Notes how this machine's clock stands now, and returns the fields that this sets."""
        self.clock_id, self.clock_zero_ms = clock.ID, clock.zero_ms() + behind_ms
        return {"clock_id": self.clock_id, "clock_zero_ms": self.clock_zero_ms}

    def ms_since_start(self) -> int:
        """Returns the real time since its start, also if the clock has been put back meanwhile."""
        if self.clock_id != clock.ID or self.clock_zero_ms is None:
            self.mark_clock()  # it began elsewhere, so only steps from now on can be seen
            return self.ms_at(timezone.now())
        return self.ms_at(timezone.now()) + clock.ms_put_back(self.clock_zero_ms)

    def ms_at(self, moment: dt.datetime) -> int:
        """Returns the milliseconds from its start to `moment`."""
        return (moment - self.started_at) // _MILLISECOND

    def moment_at(self, ms: int) -> dt.datetime:
        """Returns the moment that is `ms` after its start."""
        return self.started_at + ms * _MILLISECOND

    def is_played_by(self, visitor: Visitor) -> bool:
        """Returns whether it is the visitor's own. A game that has seats is nobody's."""
        return visitor.is_player(self.player_id, self.guest_id)


class Command(models.Model):
    """A row of a game's log. Only `games.play.log` reads and writes these.

    A row is never changed, and its key is the lock: of two that take the same seq, one fails.
    """

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="commands", db_index=False
    )
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=8)
    move = models.CharField(max_length=4, blank=True)
    autoplay = models.BooleanField(default=False)
    count = models.PositiveSmallIntegerField(default=1)
    played = models.TextField(blank=True)
    at_ms = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField(default=0, db_default=0)

    def __str__(self) -> str:
        return f"{self.seq}. {self.type} {self.played}"


class PackedLog(models.Model):
    """The first `Game.packed_length` entries of a log, compressed, in place of their rows."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Packed log of {self.game_id}"
