"""Many puzzles at once, spread from trivial to hard."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

from modes.puzzles.finding.found import Found, Goal, Theme
from modes.puzzles.finding.sources import from_a_deal

_BAND = 200  # of rating
_MOST_IN_A_BAND = {Goal.FINISH: 0.15, Goal.SURVIVE: 0.25}


def mine(goal: Goal, wanted: int, seed: str, is_known: Callable[[str], bool]) -> Iterator[Found]:
    """Exactly `wanted`, and the same ones for the same seed."""
    room = math.ceil(wanted * _MOST_IN_A_BAND[goal])
    bands: Counter[int] = Counter()
    ids: set[str] = set()
    for number in count():
        if len(ids) == wanted:
            return
        if not (found := from_a_deal(goal, f"{seed} {number}")):
            continue
        band, its_id = found.rating // _BAND, found.identify()
        is_needed = bands[band] < room or Theme.HOLD_BACK in found.themes
        if is_needed and its_id not in ids and not is_known(its_id):
            bands[band] += 1
            ids.add(its_id)
            yield found
