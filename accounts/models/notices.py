"""The entries of players' inboxes."""

from collections.abc import Callable

from django.db import models
from django.utils import timezone

from accounts.models.users import User
from accounts.signing_in.names import DELETED_PLAYER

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
        declared = WORDINGS.get((self.kind, self.values.get("mode", "")), _UNDECLARED)
        wording = self.old_wording or declared
        return self.fill(wording) if isinstance(wording, str) else wording(self)

    @property
    def url(self) -> str:
        return self.path or (self.sender.get_absolute_url() if self.sender else "")

    def fill(self, sentence: str, **formatted: object) -> str:
        """Fills a sentence's fields with `sender` and the values, or their `formatted` forms."""
        deleted = DELETED_PLAYER if sentence.startswith("{sender}") else DELETED_PLAYER.lower()
        return sentence.format_map({"sender": self.sender or deleted, **self.values, **formatted})
