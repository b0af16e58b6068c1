from functools import cached_property

from django.db import models

from games.engine.boards import format_board, parse_board
from games.engine.deals import numbered_deal
from games.engine.moves import format_line
from games.engine.position import Position
from games.solver.answers import Difficulty, Solution, Verdict


class LayoutManager(models.Manager["Layout"]):
    def numbered(self, number: int) -> "Layout":
        board = format_board(numbered_deal(number))
        return self.get_or_create(number=number, defaults={"board": board})[0]


class Layout(models.Model):
    """Where the cards of a game start, and what the solver has found out about that."""

    number = models.BigIntegerField(null=True, blank=True, unique=True)
    board = models.TextField()
    verdict = models.CharField(
        max_length=8,
        choices=[(verdict.value, verdict.value) for verdict in Verdict],
        blank=True,
        help_text="Blank until the solver has been asked.",
    )
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    solution = models.TextField(blank=True)
    difficulty = models.CharField(
        max_length=6, choices=[(each.value, each.value) for each in Difficulty], blank=True
    )

    objects = LayoutManager()

    def __str__(self) -> str:
        return f"Deal {self.number}" if self.number else f"Layout {self.pk}"

    @cached_property
    def position(self) -> Position:
        return parse_board(self.board)

    def note_solution(self, solution: Solution) -> None:
        self.verdict = solution.verdict
        self.par = None if solution.line is None else len(solution.line)
        self.solution = format_line(solution.line or ())
