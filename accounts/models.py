from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower

from accounts.names import validate_username
from accounts.preferences import Preferences


class User(AbstractUser):
    username = models.CharField(
        max_length=30,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": "That name is taken."},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # Only what the player has changed, so that defaults can improve.
    chosen_preferences = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That name is taken.",
            )
        ]
        indexes = [
            # Every board leaves these few out.
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive_users")
        ]

    @property
    def preferences(self) -> Preferences:
        return Preferences.model_validate(self.chosen_preferences)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
