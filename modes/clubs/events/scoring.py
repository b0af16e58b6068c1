"""Points and ranks. Points are counted in halves, so that every sum is exact."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import ngettext

from core.formats import nth
from games.contests.entrants import AttemptOutcome, order_of
from games.engine.history import Status


class Line(NamedTuple):
    entry: int
    rank: int
    half_points: int
    won_ms: int  # over the deals that it won
    rounds: list[int | None]  # half points, where an attempt counts


def half_points_in(
    outcomes: Mapping[int, AttemptOutcome], *, by_moves: bool
) -> Iterator[tuple[int, int]]:
    """Yields each entry's score in a round: 2 for a win, 2 for each attempt beaten, 1 for a tie."""
    orders = [(order_of(outcome, by_moves=by_moves), pk) for pk, outcome in outcomes.items()]
    beaten = 0
    for _, group in groupby(sorted(orders, reverse=True), key=itemgetter(0)):
        equals = [entry for _, entry in group]
        for entry in equals:
            yield entry, 2 * (outcomes[entry].status == Status.WON) + 2 * beaten + len(equals) - 1
        beaten += len(equals)


def standings(
    rounds: Iterable[tuple[int, Mapping[int, AttemptOutcome]]], deals: int, *, by_moves: bool
) -> list[Line]:
    """Ranks the entries, from each round's number and outcomes. Level entries share a rank."""
    scores: defaultdict[int, list[int | None]] = defaultdict(lambda: [None] * deals)
    totals, won_ms = Counter[int](), Counter[int]()
    for number, outcomes in rounds:
        for entry, half_points in half_points_in(outcomes, by_moves=by_moves):
            scores[entry][number - 1] = half_points
            totals[entry] += half_points
            if outcomes[entry].status == Status.WON:
                won_ms[entry] += outcomes[entry].elapsed_ms or 0

    def order(entry: int) -> tuple[int, float, int]:
        """Returns the sort key. With no win there is no time, rather than the least."""
        return -totals[entry], won_ms.get(entry, math.inf), entry

    lines: list[Line] = []
    for entry in sorted(scores, key=order):
        is_level = lines and order(lines[-1].entry)[:2] == order(entry)[:2]
        rank = lines[-1].rank if is_level else len(lines) + 1
        lines.append(Line(entry, rank, totals[entry], won_ms[entry], scores[entry]))
    return lines


def figure(half_points: int) -> str:
    """Writes half points as points: 3 is "1½" and 1 is "½"."""
    whole, half = divmod(half_points, 2)
    grouped = intcomma(whole) if whole >= 1000 else whole  # it is slow, and a page has hundreds
    return f"{grouped}{'½' * half}" if whole or not half else "½"


def written(half_points: int) -> str:
    """Writes half points with their unit, as in "1½ points"."""
    # Translators: {points} may have a half, as in 1½. The form is that of the next whole number.
    text = ngettext("{points} point", "{points} points", _rounded_up(half_points))
    return text.format(points=figure(half_points))


def how_you_came(rank: int, players: int, half_points: int) -> str:
    """Tells a player their final place in an event."""
    # Translators: "You came 2nd of 14, with 6½ points."
    text = ngettext(
        "You came {place} of {total}, with {points} point.",
        "You came {place} of {total}, with {points} points.",
        _rounded_up(half_points),
    )
    return text.format(place=nth(rank), total=intcomma(players), points=figure(half_points))


def _rounded_up(half_points: int) -> int:
    return (half_points + 1) // 2
