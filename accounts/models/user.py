"""A player's account, and the tokens that act for it."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.preferences import Preferences
from accounts.signing_in.names import DEMO_PREFIX, TAKEN, validate_username
from core.ids import new_id


class Picture(models.TextChoices):
    """A drawing that a player can choose to be shown by."""

    CAT = "cat", pgettext_lazy("picture", "Cat")
    DOG = "dog", pgettext_lazy("picture", "Dog")
    OWL = "owl", pgettext_lazy("picture", "Owl")
    ROBIN = "robin", pgettext_lazy("picture", "Robin")
    BUTTERFLY = "butterfly", pgettext_lazy("picture", "Butterfly")
    ROSE = "rose", pgettext_lazy("picture", "Rose")
    SUNFLOWER = "sunflower", pgettext_lazy("picture", "Sunflower")
    TEAPOT = "teapot", pgettext_lazy("picture", "Teapot")
    WOOL = "wool", pgettext_lazy("picture", "Ball of wool")
    BOAT = "boat", pgettext_lazy("picture", "Sailing boat")
    LIGHTHOUSE = "lighthouse", pgettext_lazy("picture", "Lighthouse")
    ENGINE = "engine", pgettext_lazy("picture", "Steam engine")
    BALLOON = "balloon", pgettext_lazy("picture", "Balloon")
    QUEEN = "queen", pgettext_lazy("picture", "Queen")
    KING = "king", pgettext_lazy("picture", "King")

    @property
    def url(self) -> str:
        return static(f"img/pictures/{self.value}.svg")


class User(AbstractUser):
    username = models.CharField(
        max_length=30,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": TAKEN},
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
        gettext_lazy("Show my casual and practice games on my profile"), default=True
    )
    may_be_watched = models.BooleanField(
        gettext_lazy("List my games on the Live page, and let people watch them"), default=True
    )
    # What they last read the site in, if they have no preference.
    last_language = models.CharField(
        max_length=10, blank=True, default="", db_default="", editable=False
    )
    must_choose_name = models.BooleanField(default=False, db_default=False, editable=False)

    # A part of each session's mark. A ban changes it, so lifting the ban revives no session.
    session_salt = models.CharField(
        max_length=12, blank=True, default="", db_default="", editable=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=TAKEN,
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
        has_new_password = self._password is not None
        ends_tokens = self.pk and (has_new_password or not self.is_active)
        super().save(**options)
        if ends_tokens:  # as it does sessions: whoever had the account may have made one
            self.tokens.all().delete()

    def set_unusable_password(self) -> None:
        """Takes the password away, which `save` counts as giving a new one."""
        super().set_unusable_password()
        self._password = ""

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

    @property
    def language(self) -> str:
        """Returns the language in which to write to them."""
        read_in = self.chosen_preferences.get("language") or self.last_language
        return read_in or settings.FREECELL_LANGUAGE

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
