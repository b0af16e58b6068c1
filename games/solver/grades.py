"""What a deal must be won with to count as easy or medium. Any other that is won is hard.

The measure is how many free cells it can spare. Where few deals can spare one, it is how small a
search wins. The aim is about a fifth of easy deals, and a quarter to a third of hard ones.
"""

from typing import NamedTuple

from games.engine.variants import Variant
from games.solver.answers import Difficulty
from games.solver.budgets import BRIEF_TRIES, QUICK_TRIES, RATING_TRIES
from games.solver.searches import Beam, BestFirst


class Grade(NamedTuple):
    cells: int
    searches: tuple[Beam | BestFirst, ...] = RATING_TRIES


_BY_COLUMNS = {
    6: (Grade(3), Grade(4, BRIEF_TRIES)),
    7: (Grade(2), Grade(3)),
    8: (Grade(1), Grade(2)),
    9: (Grade(1, QUICK_TRIES[:2]), Grade(1)),
    10: (Grade(0, QUICK_TRIES), Grade(1, QUICK_TRIES[:2])),
}


def grades_of(variant: Variant) -> dict[Difficulty, Grade]:
    easy, medium = _BY_COLUMNS[variant.columns]
    if variant.cells <= easy.cells:
        easy, medium = Grade(variant.cells, QUICK_TRIES[:1]), Grade(variant.cells, BRIEF_TRIES)
    elif medium == Grade(variant.cells):  # nearly every winnable deal would pass
        medium = Grade(variant.cells, QUICK_TRIES)
    return {Difficulty.EASY: easy, Difficulty.MEDIUM: medium}
