from django.db import models
from django.utils import timezone

from accounts.models.users import User
from accounts.signing_in.names import DELETED_PLAYER


class Notice(models.Model):
    """An entry in a player's inbox. The site writes it, and it holds no name but its sender's."""

    recipient = models.ForeignKey(
        User, on_delete=models.CASCADE, related_name="notices", db_index=False
    )
    sender = models.ForeignKey(
        User, null=True, blank=True, on_delete=models.SET_NULL, related_name="notices_sent"
    )
    kind = models.CharField(max_length=16)
    subject = models.CharField(max_length=40, help_text="There is one of a kind about each.")
    wording = models.CharField(max_length=200, help_text="With {sender} for the name.")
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
        nobody = DELETED_PLAYER if self.wording.startswith("{") else DELETED_PLAYER.lower()
        return self.wording.format(sender=self.sender or nobody)

    @property
    def url(self) -> str:
        return self.path or (self.sender.get_absolute_url() if self.sender else "")
