"""Reports, and the cases into which they and flagged wins are gathered."""

import datetime as dt
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy

from core.ids import new_id
from games.models import Flag, Game
from modes.clubs.models import LONGEST_NAME, Club

LONGEST_NOTE = 500
KEPT_AFTER_DECISION = dt.timedelta(days=180)


class ReportReason(models.TextChoices):
    CHEATING = "cheating", gettext_lazy("Cheating")
    # Translators: What a report is about: a player's or a club's name.
    NAME = "name", gettext_lazy("The name")
    OTHER = "other", gettext_lazy("Something else")


class Outcome(models.TextChoices):
    # Translators: What staff did about a report.
    NO_ACTION = "no_action", gettext_lazy("No action")
    VOIDED = "voided", gettext_lazy("Result voided")
    BANNED = "banned", gettext_lazy("Player banned")
    RENAMED = "renamed", gettext_lazy("Name removed")
    CLOSED = "closed", gettext_lazy("Club closed")


class CaseQuerySet(models.QuerySet["Case"]):
    def about(self, *, player_id: int | None, game_id: str = "", club_id: str = "") -> "Case":
        """Returns the one case about a player, a game, a club or a member, making it if need be."""
        subject = {"player_id": player_id, "game_id": game_id or None, "club_id": club_id or None}
        key = game_id or f"{club_id}:{player_id or ''}"
        return self.get_or_create(key=key, defaults=subject)[0]

    def with_waiting_since(self) -> Self:
        """Adds `waiting_since`, which is null if nothing is left to decide.

        A banned player's flagged win is on no leaderboard, so it waits only if the ban is lifted.
        """
        flags = Flag.objects.filter(result=OuterRef("game"), is_settled=False)
        flags = flags.exclude(result__player__is_active=False)
        reports = Report.objects.filter(case=OuterRef("pk"), outcome="").order_by("made_at")
        return self.annotate(
            waiting_since=Coalesce(
                Subquery(flags.values("raised_at")), Subquery(reports.values("made_at")[:1])
            )
        )


class Case(models.Model):
    """A row of the staff's queue. It holds no decision: its reports and its flag have their own."""

    key = models.CharField(max_length=40, unique=True, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.CASCADE
    )
    game = models.ForeignKey(Game, null=True, blank=True, on_delete=models.CASCADE)
    club = models.ForeignKey(Club, null=True, blank=True, on_delete=models.CASCADE)

    objects = CaseQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name = "report or flagged win"
        verbose_name_plural = "reports and flagged wins"

    def __str__(self) -> str:
        if self.game_id:
            return f"Game {self.game_id}, by {self.player or 'a guest'}"
        if self.club and self.player:
            return f"{self.player}, in the club {self.club}"
        return f"The club {self.club}" if self.club else f"The player {self.player}"

    @property
    def flag(self) -> Flag | None:
        return getattr(getattr(self.game, "result", None), "flag", None)


class Report(models.Model):
    """What one player told staff about a case, and what came of it."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    case = models.ForeignKey(Case, on_delete=models.CASCADE, related_name="reports")
    # With a way back, the admin's list of users could be filtered to those who have reported.
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    reason = models.CharField(max_length=8, choices=ReportReason.choices)
    name = models.CharField(max_length=LONGEST_NAME, help_text="The player's or the club's, then.")
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=12, choices=Outcome.choices, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(
                fields=["case", "reporter", "reason"], condition=Q(outcome=""), name="report_once"
            )
        ]

    def __str__(self) -> str:
        return f"A report of {self.name}"


def is_flagged() -> Q:
    return Q(game__result__flag__isnull=False)


def is_reported() -> Q:
    return Q(Exists(Report.objects.filter(case=OuterRef("pk"))))


def forget_old() -> None:
    """Deletes the reports that were decided long ago, and the cases that are left empty."""
    Report.objects.filter(decided_at__lt=timezone.now() - KEPT_AFTER_DECISION).delete()
    Case.objects.exclude(is_flagged() | is_reported()).delete()
