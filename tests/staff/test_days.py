"""Counting players and games by day."""

import datetime as dt

import pytest

from accounts.visitors import Visitor
from games.dealing.casual import start_casual
from games.models import Game
from games.play.loaded import Play
from staff import days
from staff.models import Day
from tests.factories import casual, do, make_user
from tests.modes.tables.steps import make_table, move


@pytest.fixture(autouse=True)
def noon(db, set_time):
    set_time("2030-05-01 12:00")


def figures():
    return {
        str(day.date): (day.players, day.guests, day.games, day.sign_ups)
        for day in days.latest()
        if day.players or day.sign_ups
    }


def play_as(name, **changes):
    Game.objects.filter(pk=do(casual(make_user(name)), "1a").game.pk).update(**changes)


def test_people_count_once_a_day_and_games_once_they_have_a_move(set_time):
    set_time("2030-04-30 23:59")
    play_as("ada")
    set_time("2030-05-01 00:00")
    play_as("ada")
    play_as("ada")
    play_as("solves-puzzles", exercise=True)
    play_as("ada", player=None, bot_name="Bot")
    casual(make_user("only-looks"))
    for _ in range(2):
        do(Play.load(start_casual(Visitor(guest_id="a" * 32), 1).game), "1a")
    days.count_due()
    assert figures() == {"2030-05-01": (3, 1, 4, 2), "2030-04-30": (1, 0, 1, 1)}


def test_a_shared_game_counts_once_and_so_does_each_of_its_players(ada, ben):
    play_as("ada")
    move(make_table(ada, ben), 1, "1a")
    move(make_table(ada, make_user("cy")), 1, "1a", "resign")
    make_table(make_user("only-looks"))
    days.count_due()
    assert figures()["2030-05-01"][:3] == (3, 0, 3)


def test_today_is_counted_each_minute_and_the_past_each_hour(set_time):
    days.count_due()
    play_as("ada")
    play_as("ada", started_at=dt.datetime(2030, 4, 29, tzinfo=dt.UTC))
    days.count_due()
    assert figures() == {}
    set_time("2030-05-01 12:01")
    days.count_due()
    assert list(figures()) == ["2030-05-01"]
    set_time("2030-05-01 13:00")
    days.count_due()
    assert list(figures()) == ["2030-05-01", "2030-04-29"]


def test_a_days_last_minute_is_counted_just_after_midnight(set_time):
    set_time("2030-05-01 23:59")
    days.count_due()
    play_as("ada")
    set_time("2030-05-02 00:00")
    days.count_due()
    assert figures() == {"2030-05-01": (1, 0, 1, 1)}
    assert (len(days.latest()), Day.objects.count()) == (14, 15)
