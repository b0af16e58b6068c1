"""A player's account, and the tokens that act for it."""

from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.preferences import Preferences
from accounts.refusals import LikeAnAccount
from accounts.signing_in import scripts
from accounts.signing_in.names import DEMO_PREFIX, LONGEST_NAME, TAKEN, validate_username
from core.ids import new_id


class Picture(models.TextChoices):
    """A drawing that a player can choose to be shown by."""

    CAT = "cat", pgettext_lazy("picture", "Cat")
    DOG = "dog", pgettext_lazy("picture", "Dog")
    OWL = "owl", pgettext_lazy("picture", "Owl")
    # Translators: The bird.
    ROBIN = "robin", pgettext_lazy("picture", "Robin")
    BUTTERFLY = "butterfly", pgettext_lazy("picture", "Butterfly")
    ROSE = "rose", pgettext_lazy("picture", "Rose")
    SUNFLOWER = "sunflower", pgettext_lazy("picture", "Sunflower")
    TEAPOT = "teapot", pgettext_lazy("picture", "Teapot")
    WOOL = "wool", pgettext_lazy("picture", "Ball of wool")
    BOAT = "boat", pgettext_lazy("picture", "Sailing boat")
    LIGHTHOUSE = "lighthouse", pgettext_lazy("picture", "Lighthouse")
    ENGINE = "engine", pgettext_lazy("picture", "Steam engine")
    # Translators: A hot-air balloon.
    BALLOON = "balloon", pgettext_lazy("picture", "Balloon")
    # Translators: The playing card.
    QUEEN = "queen", pgettext_lazy("picture", "Queen")
    # Translators: The playing card.
    KING = "king", pgettext_lazy("picture", "King")

    @property
    def url(self) -> str:
        return static(f"img/pictures/{self.value}.svg")


class FoldedNameField(models.TextField):  # type: ignore[type-arg]
    """The username in the form in which it is compared. It equals the name however that is typed.

    SQLite knows the case of ASCII alone, and PostgreSQL of what its locale has.
    """

    def pre_save(self, model_instance: Any, add: bool) -> str:  # `bulk_create` calls it too
        model_instance.folded_name = name = scripts.folded(model_instance.username)
        return name

    def get_prep_value(self, value: Any) -> Any:
        return scripts.folded(value) if isinstance(value, str) else value


class NameLookField(models.TextField):  # type: ignore[type-arg]
    """What the username has in common with those that look like it."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        model_instance.name_look = look = scripts.look(model_instance.username)
        return look


class UserManager(DjangoUserManager["User"]):
    use_in_migrations = False

    def named(self, name: str) -> models.QuerySet["User"]:
        """Returns the account of that name, in any case. Of twins, the exact one is first."""
        if not name.isprintable():
            return self.none()
        inexact = models.Case(models.When(username=name, then=0), default=1)
        return self.filter(folded_name=name).order_by(inexact, "twin")

    def named_like(self, *names: str) -> models.QuerySet["User"]:
        """Returns the accounts that have one of these names, or one that looks like it."""
        same = models.Q(folded_name__in=[*names, *map(scripts.undisguised, names)])
        return self.filter(same | models.Q(name_look__in=[*map(scripts.look, names)]))


class User(AbstractUser):
    username = models.CharField(
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": TAKEN},
    )
    folded_name = FoldedNameField(editable=False)
    name_look = NameLookField(editable=False)
    # 0, but for an account that was like another before such names were refused.
    twin = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # Blank for the lettered chip.
    picture = models.CharField(
        max_length=16, choices=Picture.choices, blank=True, default="", db_default=""
    )
    # Only what the player has changed, so that defaults can improve.
    chosen_preferences = models.JSONField(default=dict, blank=True)
    shows_casual_games = models.BooleanField(
        _("Show my casual and practice games on my profile"), default=True
    )
    may_be_watched = models.BooleanField(
        _("List my games on the Live page, and let people watch them"), default=True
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

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["folded_name", "twin"], name="one_account_to_a_name"),
            models.UniqueConstraint(fields=["name_look", "twin"], name="one_account_to_a_look"),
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
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [
                *options["update_fields"],
                "folded_name",
                "name_look",
                "twin",
            ]
        if self.twin and self._is_renamed:
            self.twin = 0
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

    def clean(self) -> None:
        super().clean()
        if self._is_renamed:
            try:
                self.require_own_name()
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    def require_own_name(self) -> None:
        """Raises a form's error if another account has this name, or one that looks like it."""
        others = User.objects.named_like(self.username).exclude(pk=self.pk)
        alike = set(others.values_list("folded_name", flat=True))
        if scripts.folded(self.username) in alike:
            raise ValidationError(TAKEN, "username_taken")
        if alike:
            raise ValidationError(str(LikeAnAccount()), "username_taken")

    @property
    def _is_renamed(self) -> bool:
        name = self.username
        return (scripts.folded(name), scripts.look(name)) != (self.folded_name, self.name_look)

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


@receiver(pre_save, sender=User)
def _complete_loaded_name(instance: User, raw: bool, using: str, **kwargs: Any) -> None:
    """Gives an account from `loaddata` the forms of its name, which an older dump lacks."""
    if raw and not instance.folded_name:
        name = instance.username
        instance.folded_name, instance.name_look = scripts.folded(name), scripts.look(name)
        alike = User.objects.db_manager(using).named_like(name).exclude(pk=instance.pk)
        instance.twin = max(alike.values_list("twin", flat=True), default=-1) + 1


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
