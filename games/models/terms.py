"""What a game allows, and what it counts for. Code asks a game's terms, never its kind."""

from dataclasses import dataclass, fields

from django.db import models
from django.utils.translation import gettext_lazy as _


class Unranked(models.TextChoices):
    """Why a game of a ranked mode is not ranked."""

    # Translators: "It" is a game, here and in the other reasons why one is not ranked.
    GUEST = "guest", _("It was started without signing in.")
    VOIDED = "voided", _("The result was voided.")
    ASSISTED = "assisted", _("The solver helped.")
    LATE = "late", _("It was not won before the daily closed.")
    OFFLINE = "offline", _("It was played offline, so the server did not time it.")
    BOT = "bot", _("A program played it, with a token.")
    CLOCK = "clock", _("The server's clock went wrong during it, so its time is not known.")
    RELAXED = "relaxed", _("It was played relaxed, with no clock.")
    SHARED = "shared", _("It was played together, with no clock.")


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What one game allows and counts for. Each default is the cautious one.

    Terms are fixed when a game starts, except that its mode may make it public, and a token or a
    lost clock may make it unranked.
    """

    # It may go on the leaderboards. `games.play.ranking` has the other conditions.
    ranked: bool = False
    # The reason that clients are given if it is not ranked, in at most 8 letters.
    unranked_reason: str = "unranked"
    # Its result is set against other people's, so its player is no mere onlooker.
    contest: bool = False
    # Anyone may know of it. Otherwise only its player may, and those whom its mode admits.
    public: bool = False
    counts_on_profile: bool = False
    help_allowed: bool = False
    pause_allowed: bool = False
    undo_allowed: bool = False
    # Otherwise play may go on after a deadline, unranked.
    deadline_ends_game: bool = False
    # It is played for a goal of its own, and left when that is decided. No list of games has it.
    exercise: bool = False


TERM_NAMES = [field.name for field in fields(Terms)]


class StoredTerms(models.Model):
    """A game's column for each of its `Terms`, so that queries can select by them."""

    ranked = models.BooleanField(default=Terms.ranked)
    unranked_reason = models.CharField(max_length=8, default=Terms.unranked_reason)
    contest = models.BooleanField(default=Terms.contest)
    public = models.BooleanField(default=Terms.public)
    counts_on_profile = models.BooleanField(default=Terms.counts_on_profile)
    help_allowed = models.BooleanField(default=Terms.help_allowed)
    pause_allowed = models.BooleanField(default=Terms.pause_allowed)
    undo_allowed = models.BooleanField(default=Terms.undo_allowed)
    deadline_ends_game = models.BooleanField(
        default=Terms.deadline_ends_game,
        help_text="Otherwise play may go on after the deadline, unranked.",
    )
    exercise = models.BooleanField(default=Terms.exercise, db_default=Terms.exercise)

    class Meta:
        abstract = True
