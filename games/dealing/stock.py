"""The stock: winnable deals that are found ahead of time, so that a game need not wait for one.

It is one table. A worker fills it and any process takes from it, so a restart costs nothing.
"""

import datetime as dt
import random
import secrets
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from core import jobs
from games.coach.asking import answer
from games.engine.boards import format_board
from games.engine.deals import numbered_deal, seeded_deal
from games.engine.moves import format_line
from games.engine.position import Position
from games.engine.variants import OFFERED, STANDARD, Variant, parse_variant
from games.models import Layout, StockedDeal
from games.refusals import NotOffered, SolverUnavailable
from games.solver import pool
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Asker, Priority

T = TypeVar("T")

LAST_RANDOM_DEAL = 1_000_000
REST = dt.timedelta(seconds=2)  # between the searches that fill a shelf, so that filling is gentle


class Kind(StrEnum):
    NUMBERED = "numbered"
    SHUFFLE = "shuffle"  # secret, with a difficulty and par
    # A crowd needs a deal each, so these get par from a hint's search, at a quarter of the cost.
    QUICK = "quick"


DEPTHS = {Kind.NUMBERED: 20, Kind.SHUFFLE: 4, Kind.QUICK: 240}
_FOUND_AT_ONCE = {Kind.NUMBERED: 10, Kind.SHUFFLE: 1, Kind.QUICK: 4}  # at most, by one search
_SHUFFLES_RATED_AT_ONCE = 4
_SHUFFLES_TO_AN_EASY_ONE = 5  # in the standard variant, on average


class Shelf(NamedTuple):
    kind: Kind
    variant: Variant = STANDARD
    difficulty: Difficulty | None = None  # None for any, each as likely as it is in a shuffle

    def __str__(self) -> str:
        return f"{self.kind} {self.variant} {self.difficulty or 'any'}"

    @classmethod
    def named(cls, name: str) -> "Shelf":
        kind, variant, difficulty = name.split()
        chosen = None if difficulty == "any" else Difficulty(difficulty)
        return cls(Kind(kind), parse_variant(variant), chosen)

    @property
    def deals(self) -> QuerySet[StockedDeal]:
        return StockedDeal.objects.filter(shelf=str(self))

    @property
    def depth(self) -> int:
        """Returns how many deals it is filled to. Easy quick ones are dearer, so it keeps fewer."""
        return DEPTHS[self.kind] // (_SHUFFLES_TO_AN_EASY_ONE if self == QUICK_AND_EASY else 1)


QUICK = Shelf(Kind.QUICK)
QUICK_AND_EASY = Shelf(Kind.QUICK, difficulty=Difficulty.EASY)
# These get one deal before anybody asks. Other shelves are filled once they are taken from.
KEPT_READY = [
    Shelf(Kind.SHUFFLE, variant, difficulty)
    for difficulty in (Difficulty.EASY, None, Difficulty.MEDIUM)
    for variant in OFFERED
]


class OutOfStock(Exception):
    pass


def require_offered(variant: Variant) -> Variant:
    if variant not in OFFERED:
        raise NotOffered(variant=str(variant), offered=", ".join(map(str, OFFERED)))
    return variant


def take(shelf: Shelf) -> StockedDeal:
    """Removes a deal from the shelf and returns it, or raises `OutOfStock`. It never waits.

    If the caller's transaction is rolled back, the deal is on the shelf again.
    """
    require_offered(shelf.variant)
    with transaction.atomic(savepoint=False):
        deal = shelf.deals.select_for_update(skip_locked=True).first()
        if not restock.pending(shelf=str(shelf), depth=shelf.depth).exists():
            _restock_later(shelf, shelf.depth)
        if deal:
            deal.delete()
    if not deal:
        raise OutOfStock
    return deal


def take_or_find(shelf: Shelf, asker: Asker = NOBODY) -> StockedDeal:
    """Returns a deal. It waits for the solver if the shelf is empty, so hold no lock."""
    try:
        return take(shelf)
    except OutOfStock:
        return _find_one(shelf, asker)


def retry_when_stocked(shelf: Shelf, asker: Asker, attempt: Callable[[], T]) -> T:
    """Runs a transaction that may `take` under a lock. If the shelf is empty, it is run again.

    The solver is awaited in between, when the transaction has been rolled back.
    """
    while True:
        try:
            return attempt()
        except OutOfStock:
            _find_one(shelf, asker).save()


@jobs.task("games.restock", "Stock deals")
def restock(shelf: str, depth: int) -> jobs.Store | None:
    """Makes one search for a shelf that has fewer than `depth`, and queues the next if needed."""
    wanted = Shelf.named(shelf)
    missing = depth - wanted.deals.count()
    if missing <= 0:
        return None
    try:
        found = _search(
            wanted, min(missing, _FOUND_AT_ONCE[wanted.kind]), NOBODY, Priority.BACKGROUND
        )
    except SolverUnavailable:  # players' searches come first
        found = []

    def store() -> None:
        StockedDeal.objects.bulk_create(found)
        if wanted.deals.count() < depth:  # again, since more may have been taken meanwhile
            _restock_later(wanted, depth)

    return store


def look_over() -> None:
    """Queues the filling of any shelf that is kept ready and is low, as on a new site."""
    counts = dict(StockedDeal.objects.values_list("shelf").annotate(Count("pk")))
    depths = {shelf: shelf.depth for shelf in (QUICK, QUICK_AND_EASY)}
    depths |= dict.fromkeys(KEPT_READY, 1)
    low = [shelf for shelf, depth in depths.items() if counts.get(str(shelf), 0) < depth]
    for turn, shelf in enumerate(low):
        _restock_later(shelf, depths[shelf], rests=turn)


def _restock_later(shelf: Shelf, depth: int, rests: int = 1) -> None:
    restock.enqueue(at=timezone.now() + rests * REST, shelf=str(shelf), depth=depth)


def _find_one(shelf: Shelf, asker: Asker) -> StockedDeal:
    while True:
        if found := _search(shelf, 1, asker, Priority.DEALING):
            return found[0]


def _search(shelf: Shelf, most: int, asker: Asker, priority: Priority) -> list[StockedDeal]:
    """Returns up to `most` unsaved deals for the shelf. It searches briefly, and may find none."""

    def unsaved(**fields: object) -> StockedDeal:
        return StockedDeal(shelf=str(shelf), variant=str(shelf.variant), **fields)

    def fitting(positions: list[Position]) -> dict[int, Difficulty]:
        """Returns the difficulty of each position that belongs on the shelf, by its index."""
        rated = answer(lambda: pool.request_rating(positions, asker=asker, priority=priority))
        return {
            index: difficulty
            for index, difficulty in enumerate(rated)
            if difficulty and shelf.difficulty in (None, difficulty)
        }

    if shelf.kind is Kind.NUMBERED:
        numbers = random.SystemRandom().sample(range(1, LAST_RANDOM_DEAL + 1), most)
        indexes = fitting([numbered_deal(number, shelf.variant) for number in numbers])
        return [unsaved(number=numbers[index]) for index in indexes]

    if shelf.kind is Kind.QUICK:
        if shelf.difficulty:
            tried = _shuffles(shelf.variant, most * _SHUFFLES_TO_AN_EASY_ONE)
            shuffles = [tried[index] for index in fitting(tried)][:most]
        else:
            shuffles = _shuffles(shelf.variant, most)
        wins = answer(lambda: pool.request_two_wins(shuffles, asker=asker, priority=priority))
        return [
            unsaved(
                board=format_board(shuffle),
                difficulty=shelf.difficulty or "",
                solution=format_line(lines[0]),
                roundabout_solution=format_line(lines[1]),
            )
            for shuffle, lines in zip(shuffles, wins, strict=True)
            if lines
        ]

    shuffles = _shuffles(shelf.variant, _SHUFFLES_RATED_AT_ONCE)
    difficulties = fitting(shuffles)
    if not difficulties:
        return []
    first = min(difficulties)  # only one, since its par costs more than finding it
    line = answer(lambda: pool.request_par(shuffles[first], asker=asker, priority=priority)).line
    if not line:
        return []
    board = format_board(shuffles[first])
    return [unsaved(board=board, difficulty=difficulties[first], solution=format_line(line))]


def _shuffles(variant: Variant, count: int) -> list[Position]:
    return [seeded_deal(secrets.token_bytes(), variant) for _ in range(count)]


def fresh_layout(
    asker: Asker = NOBODY, variant: Variant = STANDARD, difficulty: Difficulty | None = None
) -> Layout:
    """Returns a secret shuffle's layout, unsaved. It waits for the solver if none is in stock."""
    shelf = Shelf(Kind.SHUFFLE, variant, difficulty)
    return take_or_find(shelf, asker).as_layout()
