from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.ids import new_id

LONGEST_NAME = 40


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    founder = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="clubs_founded",
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(
        null=True, blank=True, help_text="Its members can still read its results."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.pk])

    @property
    def invitation(self) -> "Invitation":
        return self.invitations.get(is_current=True)


class Membership(models.Model):
    club = models.ForeignKey(
        Club, on_delete=models.CASCADE, related_name="memberships", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships"
    )
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class Invitation(models.Model):
    """A club's link. Earlier ones are kept, to tell whoever follows one that it was renewed."""

    key = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="invitations")
    is_current = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(is_current=True), name="one_link_to_a_club"
            )
        ]

    def __str__(self) -> str:
        return f"An invitation to {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("clubs:invitation", args=[self.key])


class Removal(models.Model):
    """A ban on a member who was removed, and who may still have the link."""

    club = models.ForeignKey(
        Club, on_delete=models.CASCADE, related_name="removals", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="club_removals"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="removed_from_a_club_once")
        ]

    def __str__(self) -> str:
        return f"{self.player}, removed from {self.club}"
