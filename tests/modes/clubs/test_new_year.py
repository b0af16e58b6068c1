"""Seasons and repeats as 2032, which has a week 53, turns into 2033."""

import pytest

from modes.clubs.events.times import window
from tests.factories import client_of, utc
from tests.modes.clubs.steps import (
    DAY,
    deal_known,
    do_event_jobs,
    make_event,
    play_round,
    send_form,
)

pytestmark = pytest.mark.usefixtures("wednesday")


def season(user, club, year):
    page = client_of(user).get(club.get_absolute_url(), {"season": year}).context
    assert page["season"] == year
    return [(row.username, row.events) for row in page["season_rows"]]


@pytest.mark.parametrize(
    ("zone", "week_53"),
    [("Pacific/Kiritimati", "2032-12-26 10:00"), ("Pacific/Pago_Pago", "2032-12-27 11:00")],
)
def test_a_repeat_runs_through_week_53_which_counts_once_for_the_old_year(
    club, ada, ben, set_time, zone, week_53
):
    set_time("2032-12-22 12:00")
    send_form(ada, club, deals=1, time_zone=zone)
    for number, day in enumerate(["2032-12-22", "2033-01-01", "2033-01-05"], 1):
        set_time(f"{day} 12:00")
        do_event_jobs()
        play_round(ben, deal_known(club.events.get(number=number)), seconds=60)
    set_time("2033-01-12 12:00")
    do_event_jobs()
    assert [(event.starts_at, event.ends_at) for event in club.events.order_by("number")] == [
        (utc(week_53) + weeks * 7 * DAY, utc(week_53) + (weeks + 1) * 7 * DAY)
        for weeks in range(-1, 4)
    ]
    assert (season(ada, club, 2032), season(ada, club, 2033)) == ([("ben", 2)], [("ben", 1)])


def test_the_page_says_why_new_years_morning_in_auckland_is_in_the_old_season(club, ada, set_time):
    set_time("2032-12-31 21:00")
    play_round(ada, make_event(club, deals=1, time_zone="Pacific/Auckland"), seconds=60)
    set_time("2033-01-02 12:00")
    do_event_jobs()
    page = client_of(ada).get(club.get_absolute_url()).text
    assert season(ada, club, 2032) == [("ada", 1)]
    assert ("1 Jan 2033" in page, "The year turns at midnight UTC." in page) == (True, True)


def test_a_window_names_its_years_unless_all_of_it_is_in_this_one(club, set_time):
    set_time("2032-12-26 11:00")
    week = make_event(club, lasts=7 * DAY, time_zone="Pacific/Auckland")
    assert "Mon 27 Dec 2032 to Sun 2 Jan 2033, Auckland time" in window(week)
    set_time("2032-12-31 11:00")  # which is 2033 there
    day = make_event(club, time_zone="Pacific/Auckland")
    assert "Sat 1 Jan, Auckland time" in window(day)
