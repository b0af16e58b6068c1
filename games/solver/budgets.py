"""Which searches are tried for each purpose, and how large each may grow."""

from typing import NamedTuple

from games.engine.variants import Variant
from games.solver import weights
from games.solver.answers import Difficulty
from games.solver.searches import Beam, BestFirst

# A search that has not won quickly is usually stuck under an early mistake, which one with other
# weights is unlikely to repeat.
QUICK_TRIES = (
    BestFirst(weights.FIRST, boards=150),
    BestFirst(weights.SECOND, boards=300),
    BestFirst(weights.THIRD, boards=500),
    BestFirst(weights.FOURTH, boards=1_000),
)
# A beam is slower, but spreads its effort, and so escapes dead ends too large to exhaust.
LONG_TRIES = (
    Beam(weights.FOURTH, width=25),
    Beam(weights.SECOND, width=40),
    Beam(weights.THIRD, width=60),
    Beam(weights.SHORT, width=100),
    Beam(weights.FOURTH, width=250),
    Beam(weights.SHORT, width=600),
    BestFirst(weights.THOROUGH, boards=120_000),
    Beam(weights.SHORT, width=2_000),
    Beam(weights.FOURTH, width=12_000),
)
MAX_BOARDS = 1_200_000  # about 250 MB
LAST_TRY = BestFirst(weights.THOROUGH, MAX_BOARDS)

# Each is tried in turn until one wins.
HINT_BEAMS = (Beam(weights.SHORT, width=700), Beam(weights.SHORT, width=2_500))
PAR_BEAMS = (Beam(weights.SHORT, width=3_000),)
THOROUGH_BEAMS = (Beam(weights.SHORT, width=30_000),)
GLANCE_BEAMS = (Beam(weights.SHORT, width=150),)

BRIEF_TRIES = (*QUICK_TRIES, Beam(weights.SHORT, width=100))
RATING_TRIES = (*BRIEF_TRIES, Beam(weights.SHORT, width=600))

DEALING_BOARDS = 50_000  # enough for every beam but the widest
ALTERNATIVE_BOARDS = 20_000  # for each of a position's moves, in a review or an analysis


class Effort(NamedTuple):
    """The size of a search for a shortest win. One that remembers few positions repeats some."""

    positions: int
    remembered: int  # 2, 4, 8 and so on; each takes 26 bytes


BRIEF_PROOF = Effort(20_000, 1 << 16)
QUICK_PROOF = Effort(500_000, 1 << 20)
LONG_PROOF = Effort(30_000_000, 1 << 22)
# A site's worker keeps this while it answers hints, and a hard one needs most of a small machine.
FRUGAL_PROOF = Effort(30_000_000, 1 << 20)


class Grade(NamedTuple):
    """The test that a deal must pass to count as easy or medium. Any other that is won is hard.

    The measure is how many free cells it can spare. Where few deals can spare one, it is how small
    a search wins. The aim is about a fifth of easy deals, and a quarter to a third of hard ones.
    """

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
    """Returns the tests for easy and for medium in a variant, in that order."""
    easy, medium = _BY_COLUMNS[variant.columns]
    if variant.cells <= easy.cells:
        easy, medium = Grade(variant.cells, QUICK_TRIES[:1]), Grade(variant.cells, BRIEF_TRIES)
    elif medium == Grade(variant.cells):  # nearly every winnable deal would pass
        medium = Grade(variant.cells, QUICK_TRIES)
    return {Difficulty.EASY: easy, Difficulty.MEDIUM: medium}
