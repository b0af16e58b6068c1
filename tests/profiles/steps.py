"""Years of results, made up in bulk."""

import datetime as dt
from dataclasses import asdict

from games.models import Daily, Embargo, Game, Layout, Result
from games.modes import CASUAL, PRACTICE
from modes.lessons.course import LESSONS
from modes.lessons.mode import LESSON
from modes.lessons.models import Attempt as LessonAttempt
from modes.puzzles.mode import PUZZLE
from modes.puzzles.models import Attempt as PuzzleAttempt
from modes.puzzles.models import Puzzle
from profiles.models import KeptAwards
from tests.factories import (
    known_layout,
    utc,
)

FIRST_DAY = utc("2020-01-01 12:00")


def day(index):
    return FIRST_DAY + dt.timedelta(days=index)


def store(user, days, mode=CASUAL, status="won", layouts=None, **of_result):
    """Makes up a finished game on each of those days. A callable field is given the day's index."""
    days, shared = list(days), {"player": user, "kind": mode.kind, "unranked_reason": "made up"}
    layouts = layouts or [known_layout()] * len(days)
    games, results = [], []
    for index, layout in zip(days, layouts, strict=True):
        fields = {name: it(index) if callable(it) else it for name, it in of_result.items()}
        fields = {"finished_at": day(index), "assisted": False, "late": False} | fields
        game = Game(layout=layout, started_at=day(index), has_move=True, started_signed_in=True)
        vars(game).update(asdict(mode.terms), player_id=user.pk, kind=mode.kind)
        game.daily_id = fields.get("daily_id")
        games.append(game)
        results.append(
            Result(game=game, status=status, elapsed_ms=1, moves=90, undos=0, **shared, **fields)
        )
    Game.objects.bulk_create(games)
    Result.objects.bulk_create(results)
    KeptAwards.objects.all().delete()
    return games


def store_dailies(user, days, **fields):
    """As practice, which is how a daily is caught up."""
    days = list(days)
    layouts = Layout.objects.bulk_create(Layout() for _ in days)
    embargoes = Embargo.objects.bulk_create(Embargo(lifts_at=day(index)) for index in days)
    dailies = [
        Daily(date=day(index).date(), layout=layout, embargo=embargo)
        for index, layout, embargo in zip(days, layouts, embargoes, strict=True)
    ]
    Daily.objects.bulk_create(dailies, ignore_conflicts=True)
    return store(user, days, PRACTICE, daily_id=lambda index: day(index).date(), **fields)


def store_lessons(user, days):
    games = store(user, days, LESSON, "resigned")
    LessonAttempt.objects.bulk_create(
        LessonAttempt(game=game, slug=slug, done_at=game.started_at)
        for game, slug in zip(games, reversed(LESSONS), strict=False)
    )
    return games


def store_puzzles(user, days):
    games = store(user, days, PUZZLE, "resigned")
    solved = {"player": user, "outcome": "solved", "is_first": True, "is_rated": False}
    for game in games:
        puzzle = Puzzle.objects.create(id=game.pk[:8], moves=1, horizon=0, rating=1000)
        PuzzleAttempt.objects.create(game=game, puzzle=puzzle, decided_at=game.started_at, **solved)
    return games
