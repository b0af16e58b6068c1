"""Where a game's cards start, and the deals that wait in stock."""

from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.boards import format_board, parse_board
from games.engine.deals import numbered_deal
from games.engine.moves import Line, format_line, parse_line
from games.engine.position import Position
from games.engine.variants import STANDARD, Variant, parse_variant
from games.solver.answers import Difficulty, Proof, Solution, Verdict


def variant_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=4, default=str(STANDARD), db_default=str(STANDARD))


class LayoutManager(models.Manager["Layout"]):
    def numbered(self, number: int, variant: Variant = STANDARD) -> "Layout":
        defaults = {"board": format_board(numbered_deal(number, variant))}
        return self.get_or_create(number=number, variant=str(variant), defaults=defaults)[0]


class Layout(models.Model):
    """Where the cards of a game start, and what the solver has found out about that."""

    number = models.BigIntegerField(null=True, blank=True)
    variant = variant_field()  # as its board has it, for queries
    board = models.TextField()
    verdict = models.CharField(
        max_length=8,
        choices=[(verdict.value, verdict.value) for verdict in Verdict],
        blank=True,
        help_text="Blank until the solver has been asked.",
    )
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    par_at_least = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="No win is shorter. Blank until a proof is tried."
    )
    solution = models.TextField(blank=True)
    difficulty = models.CharField(
        max_length=6, choices=[(level.value, level.value) for level in Difficulty], blank=True
    )

    objects = LayoutManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["number", "variant"], name="one_layout_of_a_deal")
        ]

    def __str__(self) -> str:
        if not self.number:
            return self.labelled(f"Layout {self.pk}")  # only staff see this
        return self.labelled(_("Deal {number}").format(number=self.number))

    @classmethod
    def of(cls, position: Position, **fields: Any) -> Self:
        """Returns the position's layout, unsaved."""
        return cls(board=format_board(position), variant=str(position.variant), **fields)

    def labelled(self, name: str) -> str:
        """Returns `name`, followed by the variant unless that is the standard one."""
        return parse_variant(self.variant).label(name)

    @property
    def page_url(self) -> str | None:
        return self._url_of("deal")

    @property
    def solution_url(self) -> str | None:
        return self._url_of("deal_solution")

    def _url_of(self, page: str) -> str | None:
        query = {} if self.variant == str(STANDARD) else {"variant": self.variant}
        return reverse(page, args=[self.number], query=query) if self.number else None

    @cached_property
    def position(self) -> Position:
        return parse_board(self.board)

    @property
    def par_proved(self) -> bool:
        return self.par is not None and self.par == self.par_at_least

    @property
    def has_shortest_line(self) -> bool:
        """Whether the solver's line is proved shortest. A player's may have set the par."""
        return len(self.solution.split()) == self.par_at_least

    def note_proof(self, proof: Proof) -> None:
        """Takes a proof's bound, and its line if that is shorter. Par never rises."""
        self.par_at_least = proof.at_least
        if proof.line and not 0 < len(self.solution.split()) <= len(proof.line):
            self.verdict, self.solution = proof.verdict, format_line(proof.line)
            self.par = min(len(proof.line), self.par or len(proof.line))

    def note_solution(self, solution: Solution) -> None:
        self.verdict = solution.verdict
        self.par = None if solution.line is None else len(solution.line)
        self.solution = format_line(solution.line or ())


class StockedDeal(models.Model):
    """A winnable deal that waits to be dealt. Only `games.dealing.stock` reads these.

    It is no `Layout` until it is taken, so no page, admin list or import can reach or recognise it.
    """

    shelf = models.CharField(max_length=24, db_index=True)
    number = models.BigIntegerField(null=True, help_text="A numbered deal needs no other field.")
    variant = models.CharField(max_length=4)
    board = models.TextField(blank=True)
    difficulty = models.CharField(max_length=6, blank=True)
    solution = models.TextField(blank=True)
    roundabout_solution = models.TextField(blank=True, help_text="For a slow bot to follow.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A deal on the shelf {self.shelf}"

    def as_layout(self) -> Layout:
        """Returns a shuffle's layout, unsaved."""
        return Layout(
            variant=self.variant,
            board=self.board,
            difficulty=self.difficulty,
            verdict=Verdict.WINNABLE,
            par=len(self.solution.split()),
            solution=self.solution,
        )

    def winning_line(self, *, is_direct: bool) -> Line:
        return parse_line(self.solution if is_direct else self.roundabout_solution)
