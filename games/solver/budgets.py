"""Which searches are tried for each purpose, and how large each may grow."""

from games.solver import weights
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

BRIEF_TRIES = (*QUICK_TRIES, Beam(weights.SHORT, width=100))
RATING_TRIES = (*BRIEF_TRIES, Beam(weights.SHORT, width=600))

DEALING_BOARDS = 50_000  # enough for every beam but the widest
ALTERNATIVE_BOARDS = 20_000  # for each move that a review proves would have lost
