"""Players, and what is kept for them: tokens, follows, blocks, invitations and messages."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone

from accounts.preferences import Preferences
from accounts.refusals import (
    InvitationEnded,
    InvitationExpired,
    InvitationUsedUp,
    InvitationWithdrawn,
)
from accounts.signing_in.names import DELETED_PLAYER, DEMO_PREFIX, validate_username
from core.ids import new_id


class Picture(models.TextChoices):
    """A drawing that a player can choose to be shown by."""

    CAT = "cat"
    DOG = "dog"
    OWL = "owl"
    ROBIN = "robin"
    BUTTERFLY = "butterfly"
    ROSE = "rose"
    SUNFLOWER = "sunflower"
    TEAPOT = "teapot"
    WOOL = "wool", "Ball of wool"
    BOAT = "boat", "Sailing boat"
    LIGHTHOUSE = "lighthouse"
    ENGINE = "engine", "Steam engine"
    BALLOON = "balloon"
    QUEEN = "queen"
    KING = "king"

    @property
    def url(self) -> str:
        return static(f"img/pictures/{self.value}.svg")


class User(AbstractUser):
    username = models.CharField(
        max_length=30,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": "That name is taken."},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # Blank for the lettered chip.
    picture = models.CharField(
        max_length=16, choices=Picture.choices, blank=True, default="", db_default=""
    )
    # Only what the player has changed, so that defaults can improve.
    chosen_preferences = models.JSONField(default=dict, blank=True)
    shows_casual_games = models.BooleanField(
        "Show my casual and practice games on my profile", default=True
    )
    may_be_watched = models.BooleanField(
        "List my games on the Live page, and let people watch them", default=True
    )

    # A part of each session's mark. A ban changes it, so lifting the ban revives no session.
    session_salt = models.CharField(
        max_length=12, blank=True, default="", db_default="", editable=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That name is taken.",
            )
        ]
        indexes = [
            # Every leaderboard leaves these few out.
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive_users")
        ]
        permissions = [
            ("ban_user", "Can ban a player"),
            ("reset_user", "Can make a password reset link"),
        ]

    def save(self, **options: Any) -> None:
        """Saves the account. A ban or a new password ends its sessions and its tokens."""
        if not self.is_active:
            self.session_salt = new_id()
            if options.get("update_fields"):
                options["update_fields"] = [*options["update_fields"], "session_salt"]
        # Django keeps `_password` from `set_password` until now, but not for a mere new hash.
        has_new_password = self._password is not None or not self.has_usable_password()  # type: ignore[attr-defined]
        ends_tokens = self.pk and (has_new_password or not self.is_active)
        super().save(**options)
        if ends_tokens:  # as it does sessions: whoever had the account may have made one
            self.tokens.all().delete()

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_session_auth_hash(self) -> str:
        """Adds the salt, which is how a ban ends sessions: they cannot be looked up by user."""
        return super().get_session_auth_hash() + self.session_salt

    @property
    def is_demo(self) -> bool:
        return self.username.startswith(DEMO_PREFIX)

    @property
    def preferences(self) -> Preferences:
        return Preferences.model_validate(self.chosen_preferences)

    def get_full_name(self) -> str:
        return self.username


class Token(models.Model):
    """A secret with which a program acts for a player. To revoke it is to delete it."""

    LONGEST_NAME = 40

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    user = models.ForeignKey(
        User, on_delete=models.CASCADE, related_name="tokens", verbose_name="player"
    )
    name = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True, help_text="To within a minute.")

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.user}: {self.name}"


class Follow(models.Model):
    follower = models.ForeignKey(
        User, on_delete=models.CASCADE, related_name="follows", db_index=False
    )
    followed = models.ForeignKey(User, on_delete=models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="follow_once")]

    def __str__(self) -> str:
        return f"{self.follower} follows {self.followed}"


class Block(models.Model):
    blocker = models.ForeignKey(
        User, on_delete=models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(User, on_delete=models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


def in_a_week() -> dt.datetime:
    return timezone.now() + dt.timedelta(days=7)


class Invitation(models.Model):
    """An invitation that staff have made. Its link lets a few people sign up."""

    key = models.CharField(max_length=12, unique=True, default=new_id, editable=False)
    note = models.CharField(
        max_length=100, blank=True, help_text="Whom it is for. Only staff see this."
    )
    uses = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="How many accounts it can make."
    )
    times_used = models.PositiveSmallIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField(default=in_a_week, help_text="In UTC.")
    is_withdrawn = models.BooleanField("withdrawn", default=False)

    def __str__(self) -> str:
        """Names it without its key, since the admin's log keeps this."""
        return f"Invitation {self.pk}: {self.note}" if self.note else f"Invitation {self.pk}"

    @property
    def path(self) -> str:
        return reverse("account_invitation", args=[self.key])

    @property
    def refusal(self) -> InvitationEnded | None:
        """The reason why it admits nobody now, or None if it can be used."""
        if self.is_withdrawn:
            return InvitationWithdrawn()
        if self.times_used >= self.uses:
            return InvitationUsedUp()
        return InvitationExpired() if self.expires_at <= timezone.now() else None


# A sentence for `Notice.fill`, or a function that gives a notice's whole text.
Wording = str | Callable[["Notice"], str]

WORDINGS: dict[tuple[str, str], Wording] = {}  # by kind and mode; `inbox.declare` fills it
_UNDECLARED = "This notice is from a part of the site that has been removed."


class Notice(models.Model):
    """An entry in a player's inbox: a kind and its values, which are worded when it is read.

    The values name no player, so a deleted account's name leaves every inbox.
    """

    recipient = models.ForeignKey(
        User, on_delete=models.CASCADE, related_name="notices", db_index=False
    )
    sender = models.ForeignKey(
        User, null=True, blank=True, on_delete=models.SET_NULL, related_name="notices_sent"
    )
    kind = models.CharField(max_length=16)
    subject = models.CharField(max_length=40, help_text="There is one of a kind about each.")
    values = models.JSONField(default=dict, blank=True)
    old_wording = models.CharField(
        max_length=200, blank=True, help_text="Only in a notice from before there were values."
    )
    path = models.CharField(max_length=100, blank=True, help_text="Blank for the sender's page.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["recipient", "subject", "kind"], name="tell_once")
        ]
        indexes = [
            models.Index(
                fields=["recipient"], condition=models.Q(is_read=False), name="unread_notices"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        declared = WORDINGS.get((self.kind, self.values.get("worded_by", "")), _UNDECLARED)
        wording = self.old_wording or declared
        return self.fill(wording) if isinstance(wording, str) else wording(self)

    @property
    def url(self) -> str:
        return self.path or (self.sender.get_absolute_url() if self.sender else "")

    def fill(self, sentence: str, **formatted: object) -> str:
        """Fills a sentence's fields with `sender` and the values, or their `formatted` forms."""
        deleted = DELETED_PLAYER if sentence.startswith("{sender}") else DELETED_PLAYER.lower()
        return sentence.format_map({"sender": self.sender or deleted, **self.values, **formatted})


class Mail(models.Model):
    """A message that is waiting to be sent, or was given up. `accounts.mail.outbox` sends it."""

    to = models.EmailField(db_index=True, help_text="Blank for a mere test of the mail server.")
    subject = models.TextField()
    body = models.TextField(help_text="Emptied when it is given up, since it holds a key.")
    created_at = models.DateTimeField(default=timezone.now)
    has_failed = models.BooleanField(default=False)
    is_servers_fault = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.subject}, to {self.to}"

    @property
    def is_waiting(self) -> bool:
        """Returns whether it will still be tried."""
        return bool(self.body)


class Topic(models.TextChoices):
    """A kind of notification. Its value names the preference that asks for it."""

    REMINDER = "remind_at"
    CHALLENGES = "notify_challenges"  # and invitations
    EVENTS = "notify_events"

    def is_wanted_by(self, user: User) -> bool:
        chosen = getattr(user.preferences, self.value)
        return chosen is not None and chosen is not False  # the hour 0 is a choice


class PushSubscription(models.Model):
    """A browser that takes pushes for a player, while the session that subscribed it lasts."""

    LONGEST_ENDPOINT = 2000

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    session_key = models.CharField(max_length=40)
    password_mark = models.CharField(max_length=80, help_text="As in that session.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A device of {self.user}"


class Reminder(models.Model):
    """When a player was last reminded, and will be next. Their preferences have the hour."""

    user = models.OneToOneField(User, primary_key=True, on_delete=models.CASCADE)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    day_ends_at = models.DateTimeField(
        null=True, blank=True, help_text="The midnight after the last, in the zone of that time."
    )
    ignored = models.PositiveSmallIntegerField(default=0, help_text="In a row, with the last.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The reminder of {self.user}"


class Delivery(models.Model):
    """One message on its way to one device or address. It has no words until it is sent.

    It is kept for a day, by which a flood is told. The device and the notice are not foreign keys,
    so that either can go at any moment without failing the transaction that tells of something.
    """

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="deliveries")
    service = models.CharField(max_length=260)
    device_id = models.CharField(max_length=12, blank=True, help_text="Blank for mail.")
    topic = models.CharField(max_length=20, choices=Topic.choices)
    notice_id = models.BigIntegerField(null=True, blank=True)
    sender = models.ForeignKey(
        User, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    due_at = models.DateTimeField(
        null=True, blank=True, default=timezone.now, help_text="Null once it is done with."
    )
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["service", "due_at"], name="deliveries_due")]

    def __str__(self) -> str:
        return f"{self.topic} for {self.user}"
