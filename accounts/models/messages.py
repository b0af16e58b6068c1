"""What players are told: notices, mail, pushes and reminders."""

from collections.abc import Callable

from django.db import models
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models.user import User
from core.ids import new_id

# A lazy sentence for `Notice.fill`, or a function that gives a notice's whole text.
Wording = str | Promise | Callable[["Notice"], str]

WORDINGS: dict[tuple[str, str], Wording] = {}  # by kind and mode; `inbox.declare` fills it
_UNDECLARED = gettext_lazy("This notice is from a part of the site that has been removed.")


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
    path = models.CharField(max_length=400, blank=True, help_text="Blank for the sender's page.")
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
        return self.fill(wording) if isinstance(wording, str | Promise) else wording(self)

    @property
    def url(self) -> str:
        return self.path or (self.sender.get_absolute_url() if self.sender else "")

    def fill(self, sentence: str | Promise, **formatted: object) -> str:
        """Fills a sentence's fields with `sender` and the values, or their `formatted` forms."""
        text = str(sentence)
        sender = self.sender or _deleted_sender(is_first=text.startswith("{sender}"))
        return text.format_map({"sender": sender, **self.values, **formatted})


def _deleted_sender(*, is_first: bool) -> str:
    if is_first:
        return _("A deleted player")
    # Translators: In place of a name in a notice, anywhere but at its start.
    return _("a deleted player")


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
