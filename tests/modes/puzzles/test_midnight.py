"""The puzzle of the day, as one day becomes the next."""

import datetime as dt

import pytest

from modes.puzzles.choosing import puzzle_of_the_day
from modes.puzzles.models import Attempt, DailyPuzzle, Puzzle
from tests.factories import client_of, do, make_daily
from tests.modes.puzzles.steps import start, verdict

FIRST, SECOND = dt.date(2030, 12, 31), dt.date(2031, 1, 1)


@pytest.fixture
def hers(ada, set_time):
    set_time("2030-12-31 23:59:59")
    make_daily(FIRST), make_daily(SECOND)
    return client_of(ada)


def test_one_begun_before_midnight_is_rated_after_it_and_the_new_one_is_still_to_do(hers, set_time):
    play, old = start(hers, "daily"), puzzle_of_the_day(FIRST)
    set_time("2031-01-01 00:00:00")
    assert "Continue your puzzle" in hers.get("/puzzles/").text
    assert start(hers, "next").game == play.game
    told = verdict(hers, do(play, *old.solution.split()))
    assert (told["outcome"], told["rating_change"] > 0) == ("solved", True)

    new = DailyPuzzle.objects.get(date=SECOND).puzzle
    assert new != old
    page = hers.get("/puzzles/").text
    assert "Solve it" in page
    assert f'value="{new.pk}"' in page
    assert "You solved" not in page
    assert start(hers, "daily").game.puzzle_attempt.puzzle == new


def test_a_page_left_open_starts_the_puzzle_that_it_shows_and_knows_when_to_turn(hers, set_time):
    page, shown = hers.get("/puzzles/").text, puzzle_of_the_day(FIRST)
    assert (f'value="{shown.pk}"' in page, 'data-ms-left="1000"' in page) == (True, True)
    set_time("2031-01-01 00:00:01")
    hers.post("/games/new/", {"puzzle": shown.pk})
    assert Attempt.objects.get().puzzle == shown


def test_no_day_has_the_day_befores_even_when_all_have_been_used(finish, survive):
    days = [FIRST + dt.timedelta(days=later) for later in range(10)]
    chosen = list(map(puzzle_of_the_day, days))
    assert chosen == chosen[:2] * 5
    assert set(chosen) == {finish, survive}
    Puzzle.objects.filter(pk=finish.pk).update(is_withdrawn=True)
    assert set(map(puzzle_of_the_day, days)) == {survive}
