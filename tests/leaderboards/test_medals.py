"""A month's medal, and what the calendar and the result say of it."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.models import Game, Result
from games.play.endings import set_voided
from games.play.loaded import Play
from leaderboards.medals import Medal, collections_of
from tests.factories import attempt, client_of, make_daily, post, program_of, utc, win
from tests.reference import solution

pytestmark = pytest.mark.django_db


def collect(user, month, days):
    """Stores a win of each of these days of a month such as "2030-05", at noon on that day."""
    dailies = [make_daily(dt.date.fromisoformat(f"{month}-{day:02}")) for day in days]
    games = Game.objects.bulk_create(
        Game(player=user, started_signed_in=True, kind="practice", layout=day.layout, daily=day)
        for day in dailies
    )
    score = {"elapsed_ms": 1, "moves": 1, "undos": 0, "assisted": False, "late": False}
    score |= {"player": user, "status": "won", "unranked_reason": "practice"}
    return Result.objects.bulk_create(
        Result(game=game, daily=game.daily, finished_at=utc(f"{game.daily_id} 12:00"), **score)
        for game in games
    )


def medals(user):
    return [collection.medal for collection in collections_of(user.pk)]


def words(user, path):
    return " ".join(strip_tags(client_of(user).get(path).text).split())


def start(client, body):
    return Play.load(Game.objects.get(pk=post(client, "games", body).json()["id"]))


@pytest.mark.parametrize(
    ("month", "days"), [("2031-02", 28), ("2032-02", 29), ("2030-04", 30), ("2030-12", 31)]
)
def test_each_medal_comes_with_its_win_and_gold_takes_every_day(ada, month, days):
    won = 0
    for count, medal in {
        6: None,
        7: "bronze",
        19: "bronze",
        20: "silver",
        days - 1: "silver",
    }.items():
        collect(ada, month, range(won + 1, count + 1))
        won = count
        assert medals(ada) == [medal]
    collect(ada, month, [days])
    earned = collections_of(ada.pk)[0].earned_at
    assert {medal: at.day for medal, at in earned.items()} == {
        "bronze": 7,
        "silver": 20,
        "gold": days,
    }


@pytest.mark.parametrize(
    ("month", "now", "counts"),
    [
        ("2030-12", "2031-01-03 23:59:59", True),
        ("2030-12", "2031-01-04 00:00:00", False),
        ("2032-02", "2032-03-03 23:59:59", True),
        ("2031-02", "2031-03-04 00:00:00", False),
    ],
)
def test_the_grace_ends_to_the_second_and_a_tick_that_does_not_count_says_why(
    ada, set_time, month, now, counts
):
    set_time(now)
    collect(ada, month, range(1, 7))
    game = win(attempt(ada, make_daily(dt.date.fromisoformat(f"{month}-20")))).game
    assert medals(ada) == [Medal.BRONZE if counts else None]
    page, result = words(ada, f"/daily/{month}-20/"), words(ada, f"/games/{game.pk}/progress/")
    assert ("7 won 13 more for silver" if counts else "6 won No medal") in page
    assert ("too late for the medal" in page) is not counts
    assert ("13 more for silver" if counts else "came too late") in result


def test_last_month_is_offered_only_while_it_can_earn_something(ada, set_time):
    collect(ada, "2030-12", range(1, 19))
    for now, is_offered in [("01 00:00", True), ("03 23:59:59", True), ("04 00:00", False)]:
        set_time(f"2031-01-{now}")
        make_daily()
        page = words(ada, "/daily/")
        assert ("December is still open. 2 more for silver." in page) is is_offered
        assert "0 won 7 more for bronze" in page
    collect(ada, "2030-12", range(19, 32))
    set_time("2031-01-03 12:00")
    assert "still open" not in words(ada, "/daily/")


def test_a_void_loses_a_medal_and_a_restore_returns_it(ada, set_time):
    set_time("2030-05-07 13:00")
    result = collect(ada, "2030-05", range(1, 8))[2]
    for voided, medal, shown in [(True, None, "6 won 1 more"), (False, "bronze", "7 won 13 more")]:
        set_voided(result, voided=voided, reason="A test")
        assert medals(ada) == [medal]
        assert shown in words(ada, "/daily/")


def test_only_ones_own_whole_game_counts_and_a_day_counts_once(ada, ben, set_time):
    set_time("2030-05-03 12:00")
    daily, hers = make_daily(dt.date(2030, 5, 1)), client_of(ada)
    theirs = win(attempt(ben, daily)).game
    win(start(hers, {"text": daily.layout.board}))
    win(start(program_of(ada), {"daily": "2030-05-01"}))
    part_way = start(hers, {"from_game": theirs.pk, "move": len(solution(7))})
    assert Result.objects.filter(player=ada, status="won").count() == 3
    assert collections_of(ada.pk) == []
    assert "Win it from the start" in words(ada, f"/games/{part_way.game.pk}/progress/")

    for hour in (13, 14):
        set_time(f"2030-05-03 {hour}:00")
        win(attempt(ada, daily))
    assert collections_of(ada.pk)[0].won_at == {daily.date: utc("2030-05-03 13:00")}


def test_a_past_day_that_is_not_won_is_one_tap_away_and_the_wins_are_read_once(ada, set_time):
    set_time("2030-05-03 12:00")
    collect(ada, "2030-05", [1])
    make_daily()
    with CaptureQueriesContext(connection) as queries:
        page = client_of(ada).get("/daily/").text
    assert page.count('form="past-day"') == 1
    assert 'form="past-day" name="daily" value="2030-05-02"' in page
    assert sum('"given_moves" = 0' in query["sql"] for query in queries) == 1
