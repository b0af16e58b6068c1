"""Which numbered deals a player has won or tried, and which nobody can win.

`Result.wins_deal` says what counts as a win. The place, the count and the map all go by it.
"""

from collections.abc import Iterator

from django.db.models import Count, OuterRef, QuerySet, Subquery

from accounts.visitors import Visitor
from games.engine.deals import LAST_DEAL
from games.engine.variants import STANDARD
from games.models import Game, Layout, Result
from games.models.result import THOUSAND
from games.solver.answers import Verdict

# All that there are in the first million. Beyond it, one is known once the solver is asked.
UNWINNABLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
_ALL_KNOWN_TO = 1_000_000
_FIRST_BATCH, _LATER_BATCHES = 100, 10_000
_MOST_TO_NAME = 200  # naming more deals in a query costs more than looking at those between them

WINS = Result.objects.filter(wins_deal=True)
_LAYOUTS = Layout.objects.filter(variant=str(STANDARD))


def wins_of(visitor: Visitor) -> QuerySet[Result]:
    if visitor.user_id:
        return WINS.filter(player=visitor.user_id)
    return WINS.filter(game__guest_id=visitor.guest_id) if visitor.guest_id else WINS.none()


def won_by_thousand(visitor: Visitor) -> dict[int, int]:
    """Returns how many different deals are won in each thousand that has any. 1-1000 is 0."""
    return dict(wins_of(visitor).values_list(THOUSAND).annotate(won=Count("deal", distinct=True)))


def won_between(visitor: Visitor, first: int, last: int) -> set[int]:
    return set(_numbers_won(visitor, first, last))


def _numbers_won(visitor: Visitor, first: int, last: int = LAST_DEAL) -> QuerySet[Result, int]:
    """Returns the number of each win, in order. Naming the thousands keeps it to their index."""
    wins = wins_of(visitor).alias(thousand=THOUSAND).order_by("thousand", "deal")
    thousands = (first - 1) // 1000, (last - 1) // 1000
    wins = wins.filter(thousand__range=thousands, deal__range=(first, last))
    return wins.values_list("deal", flat=True)  # type: ignore[return-value]


def runs_won(visitor: Visitor, first: int) -> Iterator[tuple[int, int]]:
    """Yields the first and last deal of each unbroken run of won deals, from `first` on."""
    start, end = None, 0
    for number in _walk(visitor, first):
        if start and number > end + 1:
            yield start, end
            start = None
        start, end = start or number, number
    if start:
        yield start, end


def _walk(visitor: Visitor, first: int) -> Iterator[int]:
    """Yields the won deals from `first` on. Most callers want only a few, so few are read first."""
    size = _FIRST_BATCH
    while True:
        numbers = list(_numbers_won(visitor, first)[:size])
        yield from numbers
        if len(numbers) < size:
            return
        first, size = numbers[-1] + 1, _LATER_BATCHES


def first_to_play(visitor: Visitor, first: int) -> int:
    """Returns the first deal from `first` on that is not won or unwinnable, or else the last."""
    number, won = first, _walk(visitor, first)
    next_won = next(won, LAST_DEAL)
    while number < LAST_DEAL and (number == next_won or is_unwinnable(number)):
        number += 1
        while next_won < number:
            next_won = next(won, LAST_DEAL)
    return min(number, LAST_DEAL)


def is_unwinnable(number: int) -> bool:
    return bool(unwinnable_between(number, number))


def unwinnable_between(first: int, last: int) -> list[int]:
    """Returns the deals that are proved unwinnable. Within the first million it needs no query."""
    numbers = [number for number in UNWINNABLE if first <= number <= last]
    if last > _ALL_KNOWN_TO:
        beyond = max(first, _ALL_KNOWN_TO + 1), last
        proved = _LAYOUTS.filter(number__range=beyond, verdict=Verdict.LOST)
        numbers += filter(None, proved.values_list("number", flat=True))
    return numbers


def tried_among(visitor: Visitor, numbers: list[int]) -> set[int]:
    """Returns those of some ascending deals in which the visitor has made a move, or given up."""
    if visitor.is_new or not numbers:
        return set()
    games = Game.objects.filter(
        layout=OuterRef("pk"), player=visitor.user_id, guest_id=visitor.guest_id, imported=False
    )
    # Not `Exists`, for which PostgreSQL reads every game of the player's.
    game = Subquery(games.exclude(has_move=False, result=None).values("pk")[:1])
    layouts = _LAYOUTS.filter(number__range=(numbers[0], numbers[-1]))
    if len(numbers) <= _MOST_TO_NAME:
        layouts = layouts.filter(number__in=numbers)
    tried = layouts.alias(own_game=game).filter(own_game__isnull=False)
    return set(numbers).intersection(tried.values_list("number", flat=True))
