"""An invitation to sign up."""

import datetime as dt

from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.refusals import (
    InvitationEnded,
    InvitationExpired,
    InvitationUsedUp,
    InvitationWithdrawn,
)
from core.ids import new_id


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
