from functools import cached_property
from typing import NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts.visitors import Visitor
from games.engine.boards import format_board, parse_board
from games.engine.moves import format_line
from games.engine.position import Position
from games.models import Game
from leaderboards.ratings.strength import PROVISIONAL_GAMES, Strength
from modes.puzzles.finding.found import ID_LENGTH, Found, Goal, Theme

FIRST_STRENGTH = Strength(1000, 350)
FIRST_PUZZLE_DOUBT = 200  # its features say something already

_IS_OFFERED = Q(owner=None, is_withdrawn=False)


class ThemeWords(NamedTuple):
    code: Theme
    name: str | Promise


THEMES = {
    words.code: words
    for words in [
        # Translators: A theme of puzzles: what the player has to do.
        ThemeWords(Theme.EMPTY_COLUMN, gettext_lazy("Empty a column")),
        # Translators: A theme of puzzles: what the player has to do.
        ThemeWords(Theme.RUN_LIMIT, gettext_lazy("Use the whole run limit")),
        # Translators: A theme of puzzles: what the player has to do.
        ThemeWords(Theme.HOLD_BACK, gettext_lazy("Hold a card back")),
    ]
}


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def offered(self) -> Self:
        """Selects the puzzles that anyone may be given."""
        return self.filter(_IS_OFFERED)


class Puzzle(models.Model):
    """A position with a goal and a proved answer."""

    class Source(models.TextChoices):
        STARTER = "starter", "The starter set"
        COMMAND = "command", "mine-puzzles"
        GAME = "game", "A game on this site"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, editable=False)
    goal = models.CharField(max_length=8, choices=[(goal.value, goal.value) for goal in Goal])
    board = models.TextField()
    moves = models.PositiveSmallIntegerField(help_text="That the player has.")
    solution = models.TextField()
    saving = models.TextField(blank=True, help_text="To survive: every move that keeps the win.")
    horizon = models.PositiveSmallIntegerField(
        help_text="To survive: how many moves deep the other moves' dead ends go."
    )
    themes = models.CharField(max_length=100, blank=True)
    source = models.CharField(max_length=8, choices=Source)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="own_puzzles",
        help_text="Of a mistake that makes no fair puzzle, and so is for them alone.",
    )
    is_withdrawn = models.BooleanField("withdrawn", default=False)
    created_at = models.DateTimeField(default=timezone.now)

    rating = models.IntegerField()
    doubt = models.FloatField(default=FIRST_PUZZLE_DOUBT)
    tries = models.PositiveIntegerField("rated tries", default=0)
    solves = models.PositiveIntegerField(default=0)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["rating", "id"], condition=_IS_OFFERED, name="puzzles_by_rating")
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("puzzles:puzzle", args=[self.pk])

    @classmethod
    def of(cls, found: Found, source: Source, owner_id: int | None = None) -> Self:
        """Returns an unsaved puzzle, from what the miner found."""
        return cls(
            id=found.identify(owner_id or ""),
            goal=found.goal,
            board=format_board(found.position),
            moves=found.moves,
            solution=format_line(found.solution),
            saving=format_line(found.saving),
            horizon=found.horizon,
            themes=" ".join(found.themes),
            rating=found.rating,
            source=source,
            owner_id=owner_id,
        )

    @cached_property
    def position(self) -> Position:
        return parse_board(self.board)

    @property
    def goal_sentence(self) -> str:
        if self.goal == Goal.SURVIVE:
            return gettext("Find a move that keeps this game winnable.")
        return ngettext(
            "Make Auto-finish possible in {count} move.",
            "Make Auto-finish possible in {count} moves.",
            self.moves,
        ).format(count=self.moves)

    @property
    def theme_words(self) -> list[ThemeWords]:
        return [THEMES[Theme(code)] for code in self.themes.split()]


class DailyPuzzle(models.Model):
    """The puzzle of one UTC date."""

    date = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(Puzzle, on_delete=models.CASCADE, related_name="days")

    def __str__(self) -> str:
        return f"The puzzle of {self.date}"


class PuzzleOutcome(models.TextChoices):
    SOLVED = "solved"
    FAILED = "failed"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def by(self, visitor: Visitor) -> Self:
        if visitor.user_id:
            return self.filter(player=visitor.user_id)
        return self.filter(guest_id=visitor.guest_id) if visitor.guest_id else self.none()


class Attempt(models.Model):
    """One try at a puzzle. Its outcome follows from its game's log."""

    game = models.OneToOneField(
        Game, primary_key=True, on_delete=models.CASCADE, related_name="puzzle_attempt"
    )
    puzzle = models.ForeignKey(Puzzle, on_delete=models.CASCADE, related_name="attempts")
    # As its game has them, so that "those that I have had" needs no join.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="puzzle_attempts",
        db_index=False,
    )
    guest_id = models.CharField(max_length=32, blank=True)
    series = models.CharField(
        max_length=20, blank=True, help_text="A theme, or own mistakes: what Next goes on with."
    )
    is_first = models.BooleanField()
    is_rated = models.BooleanField()
    started_at = models.DateTimeField(default=timezone.now)

    outcome = models.CharField(max_length=6, choices=PuzzleOutcome, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "puzzle"],
                condition=Q(is_first=True),
                name="one_first_try_by_a_player",
            ),
            models.UniqueConstraint(
                fields=["guest_id", "puzzle"],
                condition=Q(is_first=True) & ~Q(guest_id=""),
                name="one_first_try_by_a_guest",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="puzzle_tries_of_a_player"),
            models.Index(fields=["guest_id", "-started_at"], name="puzzle_tries_of_a_guest"),
        ]

    def __str__(self) -> str:
        return f"A try at puzzle {self.puzzle_id}"

    @property
    def has_another_mistake(self) -> bool:
        """Returns whether its player has another mistake to put right."""
        solved = Attempt.objects.filter(player=self.player_id, outcome=PuzzleOutcome.SOLVED)
        others = Mistake.objects.filter(player=self.player_id, puzzle__is_withdrawn=False)
        return others.exclude(puzzle=self.puzzle_id).exclude(puzzle__attempts__in=solved).exists()


class PuzzleRating(models.Model):
    """A player's rating at puzzles, which is apart from that at duels."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        primary_key=True,
        on_delete=models.CASCADE,
        related_name="puzzle_rating",
    )
    value = models.IntegerField(default=FIRST_STRENGTH.value)
    doubt = models.FloatField(default=FIRST_STRENGTH.doubt)
    tries = models.PositiveIntegerField(default=0)
    solves = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"The puzzle rating of {self.player}"

    @property
    def provisional(self) -> bool:
        return self.tries < PROVISIONAL_GAMES


class Mistake(models.Model):
    """The position in which a player lost a game."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="puzzle_mistakes"
    )
    puzzle = models.ForeignKey(Puzzle, on_delete=models.CASCADE, related_name="mistakes")
    move = models.PositiveIntegerField(help_text="The one that lost, counted from 1.")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Move {self.move} of game {self.game_id}"


class GameToMine(models.Model):
    """A finished game that is waiting for the miner."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE)
    is_lost = models.BooleanField()
    queued_at = models.DateTimeField(default=timezone.now)
    has_failed = models.BooleanField(default=False, help_text="If so, it goes after all others.")

    class Meta:
        indexes = [
            models.Index(fields=["has_failed", "-is_lost", "-queued_at"], name="games_to_mine_next")
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}, to be mined"
