from django.conf import settings
from django.db import models
from django.utils.translation import gettext as _

from accounts.signing_in.names import DELETED_PLAYER, shown_name
from accounts.visitors import Visitor
from games.engine.history import Status
from games.models.embargo import Embargo
from games.models.game import Game
from games.models.layout import Layout


class Contest(models.Model):
    """One layout that several people play for places. How they came together is a mode's affair."""

    layout = models.ForeignKey(Layout, on_delete=models.PROTECT)
    embargo = models.OneToOneField(Embargo, on_delete=models.PROTECT)
    is_private = models.BooleanField(
        default=False, db_default=False, help_text="Nobody can choose to be dealt it."
    )

    def __str__(self) -> str:
        return f"Contest {self.pk}"


class Entrant(models.Model):
    """One player's part in a contest, and its outcome.

    It outlives the player's account and game, without their name, so that nobody else moves up.
    """

    contest = models.ForeignKey(Contest, on_delete=models.CASCADE, related_name="entrants")
    game = models.OneToOneField(Game, null=True, blank=True, on_delete=models.SET_NULL)

    status = models.CharField(max_length=8, blank=True, help_text="Blank until the game ends.")
    elapsed_ms = models.BigIntegerField(null=True, blank=True)
    moves = models.PositiveIntegerField(default=0)
    cards_home = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)
    voided = models.BooleanField(default=False)
    place = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Entrant {self.pk} of contest {self.contest_id}"

    @property
    def is_over(self) -> bool:
        """Returns whether the game has ended, or was deleted unfinished with its account."""
        return bool(self.status) or self.game_id is None

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON


class Participant(models.Model):
    """The base of a mode's record of who takes part: a player or a guest.

    It outlives the player's account, without their name.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL
    )
    guest_id = models.CharField(max_length=32, blank=True, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        if self.player:
            return shown_name(self.player.username, self.player.is_active)
        return self.name_as_guest if self.guest_id else str(DELETED_PLAYER)

    @property
    def name_as_guest(self) -> str:
        return _("A guest")

    @property
    def is_deleted(self) -> bool:
        return not self.player_id and not self.guest_id

    @property
    def has_gone(self) -> bool:
        """Returns whether the account has been deleted or banned."""
        return not (self.player.is_active if self.player else self.guest_id)

    @property
    def holder(self) -> Visitor:
        return Visitor(self.player_id, self.guest_id)

    def is_held_by(self, visitor: Visitor) -> bool:
        return visitor.is_player(self.player_id, self.guest_id)


class Contestant(Participant):
    """A participant who has one attempt at one contest."""

    entrant = models.OneToOneField(Entrant, null=True, blank=True, on_delete=models.PROTECT)

    class Meta:
        abstract = True

    @property
    def game(self) -> Game | None:
        return self.entrant.game if self.entrant else None

    @property
    def game_id(self) -> str | None:
        return self.entrant.game_id if self.entrant else None

    @property
    def is_over(self) -> bool:
        return bool(self.entrant and self.entrant.is_over)

    @property
    def running_game(self) -> Game | None:
        """Returns the game if it has been dealt and has not ended."""
        return None if self.is_over else self.game
