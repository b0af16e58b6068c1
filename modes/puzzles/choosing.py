"""Which puzzle someone gets."""

import datetime as dt
import random
import re
import string
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from accounts.visitors import Visitor
from modes.puzzles.finding.found import ID_LENGTH, Theme
from modes.puzzles.models import Attempt, DailyPuzzle, Mistake, Puzzle, PuzzleOutcome
from modes.puzzles.ratings import level_of
from modes.puzzles.refusals import NoSuchPuzzle, PuzzleWithdrawn
from modes.puzzles.starter import load_starter_set

_SPREAD = 100  # of rating, either way
_DAILY_RATINGS = (1100, 1700)
_ID = re.compile(f"[a-z2-7]{{{ID_LENGTH}}}")


def find_puzzle(visitor: Visitor, puzzle_id: str) -> Puzzle:
    """Returns a puzzle that is public or the visitor's own, and has not been withdrawn."""
    puzzle = None
    if _ID.fullmatch(puzzle_id):
        load_starter_set()
        puzzle = Puzzle.objects.filter(pk=puzzle_id).first()
    if not puzzle or puzzle.owner_id not in (None, visitor.user_id):
        raise NoSuchPuzzle
    if puzzle.is_withdrawn:
        raise PuzzleWithdrawn
    return puzzle


def near_their_level(visitor: Visitor, theme: Theme | None) -> Puzzle | None:
    """Returns a puzzle that the visitor has not had. Two requests at once choose the same."""
    load_starter_set()
    theirs, level = Attempt.objects.by(visitor), level_of(visitor)
    last = theirs.order_by("-started_at").values_list("pk", flat=True).first()
    dice = random.Random(f"{visitor.user_id} {visitor.guest_id} {last}")
    aim = level + dice.randint(-_SPREAD, _SPREAD)
    had = theirs.filter(puzzle=OuterRef("pk"), is_first=True)
    new = Puzzle.objects.offered().filter(~Exists(had), themes__contains=theme or "")
    above = new.filter(rating__gte=aim).order_by("rating", "pk").first()
    below = new.filter(rating__lt=aim).order_by("-rating", "-pk").first()
    return min(filter(None, [above, below]), key=lambda near: abs(near.rating - aim), default=None)


def puzzle_of_the_day(date: dt.date) -> Puzzle | None:
    """Returns a date's puzzle. It is chosen when first asked for, and again if it is withdrawn."""
    if puzzle := Puzzle.objects.offered().filter(days=date).first():
        return puzzle
    load_starter_set()
    offered = Puzzle.objects.offered().order_by("pk")
    suitable = offered.filter(rating__range=_DAILY_RATINGS)
    fresh = suitable.filter(days=None)
    others = offered.exclude(days=date - dt.timedelta(days=1))
    start = "".join(random.Random(str(date)).choices(string.ascii_lowercase, k=ID_LENGTH))
    for puzzles in (
        fresh.filter(pk__gte=start),
        fresh,
        others.filter(pk__gte=start),
        others,
        offered,
    ):
        if puzzle := puzzles.first():
            DailyPuzzle.objects.filter(date=date, puzzle__is_withdrawn=True).delete()
            day, _ = DailyPuzzle.objects.get_or_create(date=date, defaults={"puzzle": puzzle})
            return day.puzzle
    return None


def mistakes_of(player_id: int) -> QuerySet[Any]:
    """Returns a player's mistakes in the order in which they are served. Adds `is_put_right`."""
    tries = Attempt.objects.filter(player=player_id, puzzle=OuterRef("puzzle"))
    last_tried = Subquery(tries.order_by("-started_at").values("started_at")[:1])
    return (
        Mistake.objects.filter(player=player_id, puzzle__is_withdrawn=False)
        .annotate(is_put_right=Exists(tries.filter(outcome=PuzzleOutcome.SOLVED)))
        .alias(last_tried=last_tried)
        .order_by("is_put_right", F("last_tried").asc(nulls_first=True), "-made_at")
        .select_related("puzzle")
    )
