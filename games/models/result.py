"""How a game ended, and the flag on a win that staff should look at."""

from django.conf import settings
from django.db import models
from django.db.models import F, Func, Q
from django.utils.translation import gettext as _

from games.engine.history import Status
from games.engine.variants import STANDARD
from games.models.daily import Daily
from games.models.game import DAILY_KIND, KIND_LENGTH, Game, kind_choices
from games.models.layout import variant_field
from games.models.terms import Unranked

# Which thousand a result's deal is in, from 0. SQLite matches no index to a query's parameters, so
# the numbers are part of the text.
THOUSAND = Func("deal", template="((%(expressions)s - 1) / 1000)")


def _leaderboard_index(scope: str, name: str, *sort_fields: str) -> models.Index:
    """Returns an index with all that a rank is counted from, so counting never reads the table."""
    return models.Index(
        fields=[scope, *sort_fields, "finished_at", "player"],
        condition=Q(on_boards=True, **{f"{scope}__isnull": False}),
        name=f"{scope}_board_by_{name}",
    )


class Result(models.Model):
    """How a game ended, committed with its last command. Leaderboards read only this."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="results",
        db_index=False,
    )
    kind = models.CharField(max_length=KIND_LENGTH, choices=kind_choices)
    deal = models.BigIntegerField(null=True, blank=True)
    variant = variant_field()
    daily = models.ForeignKey(Daily, null=True, blank=True, on_delete=models.PROTECT)

    status = models.CharField(
        max_length=8,
        choices=[(end.value, end.value) for end in (Status.WON, Status.RESIGNED, Status.EXPIRED)],
    )
    elapsed_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    undos = models.PositiveIntegerField()
    assisted = models.BooleanField()
    late = models.BooleanField()
    finished_at = models.DateTimeField(db_index=True)
    unranked_reason = models.CharField(max_length=8, blank=True)
    imported = models.BooleanField(default=False, db_default=False)

    # Moderation stays outside the log.
    voided = models.BooleanField(default=False)
    void_reason = models.CharField(max_length=200, blank=True)

    on_boards = models.GeneratedField(
        expression=Q(status="won", unranked_reason="", voided=False),  # type: ignore[arg-type]
        output_field=models.BooleanField(),
        db_persist=True,
    )
    # It makes a numbered deal one that its player has won here, with help or without.
    wins_deal = models.GeneratedField(
        expression=Q(  # type: ignore[arg-type]
            status="won", deal__isnull=False, variant=str(STANDARD), imported=False, voided=False
        ),
        output_field=models.BooleanField(),
        db_persist=True,
    )

    class Meta:
        indexes = [
            _leaderboard_index("daily", "time", "elapsed_ms", "moves"),
            _leaderboard_index("daily", "moves", "moves", "elapsed_ms"),
            _leaderboard_index("deal", "time", "variant", "elapsed_ms", "moves"),
            _leaderboard_index("deal", "moves", "variant", "moves", "elapsed_ms"),
            models.Index(fields=["player", "deal"], name="results_of_a_player"),
            models.Index(
                F("player"), THOUSAND, F("deal"), condition=Q(wins_deal=True), name="deals_won"
            ),
            models.Index(
                fields=["player", "daily"],
                condition=Q(daily__isnull=False),
                name="daily_results_of_a_player",
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}, {self.status} by {self.player or self.game.player_name}"

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON

    @property
    def is_ranked_win(self) -> bool:
        """Whether it is a win that belongs on the leaderboards, leaving any void aside."""
        return self.is_won and not self.unranked_reason

    @property
    def is_perfect(self) -> bool:
        """Whether it is a win at a proved par, all its player's own. `PERFECT` finds these."""
        is_own_work = not (self.assisted or self.game.given_moves or self.voided)
        layout = self.game.layout
        return self.is_won and is_own_work and layout.par_proved and self.moves == layout.par

    @property
    def is_of_daily_attempt(self) -> bool:
        return self.kind == DAILY_KIND

    @property
    def why_unranked(self) -> str:
        """A sentence for the player, or nothing if the game is ranked."""
        reason = Unranked.VOIDED if self.voided else self.unranked_reason
        if not reason:
            return ""
        return str(dict(Unranked.choices).get(reason, _("This game is not ranked.")))


class Flag(models.Model):
    """A win that looks mechanical."""

    result = models.OneToOneField(Result, primary_key=True, on_delete=models.CASCADE)
    evidence = models.TextField()
    raised_at = models.DateTimeField(auto_now_add=True)
    is_settled = models.BooleanField("settled", default=False)

    class Meta:
        verbose_name = "flagged win"

    def __str__(self) -> str:
        return f"Flagged win by {self.result.player}, game {self.result_id}"
