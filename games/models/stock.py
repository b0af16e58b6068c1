from django.db import models

from games.engine.moves import Line, parse_line
from games.models.layout import Layout
from games.solver.answers import Verdict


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
