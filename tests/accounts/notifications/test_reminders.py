"""The daily's reminder, by a controlled clock. All times here are in UTC."""

import datetime as dt

import pytest
from django.utils import timezone

from accounts.models import Reminder, User
from accounts.notifications import reminders
from leaderboards import daily_reminder
from tests.accounts.notifications.steps import choose, device_of, send
from tests.accounts.visits import sign_up
from tests.factories import attempt, client_of, do, make_daily


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(reminders, "_REST_SECONDS", 0)


@pytest.fixture
def device(ada, service, set_time):
    """Reminded at 9 in Chicago, which in May is 14:00."""
    set_time("2030-05-01 12:00")
    return device_of(ada, service, remind_at=9, time_zone="America/Chicago")


@pytest.fixture
def sent_at(set_time):
    """Runs the worker at each time, and returns those at which the device got a push."""

    def run(device, *times):
        found = []
        for time in times:
            before = len(device.pushes)
            set_time(f"2030-{time}")
            send()
            found += [time] * (len(device.pushes) - before)
        return found

    return run


def half_hours(day, days):
    start = dt.datetime.fromisoformat(f"2030-{day}")
    return [f"{start + dt.timedelta(minutes=30 * step):%m-%d %H:%M}" for step in range(48 * days)]


@pytest.mark.parametrize(
    ("zone", "hour", "day", "expected"),
    [
        ("America/Chicago", 9, "03-09", ["03-09 15:00", "03-10 14:00", "03-11 14:00"]),
        ("America/Chicago", 2, "03-09", ["03-09 08:00", "03-10 08:00", "03-11 07:00"]),  # missing
        ("America/Chicago", 1, "11-02", ["11-02 06:00", "11-03 06:00", "11-04 07:00"]),  # doubled
        ("America/Havana", 0, "03-09", ["03-09 05:00", "03-10 05:00", "03-11 04:00"]),  # missing
        ("Asia/Kolkata", 23, "05-01", ["05-01 17:30", "05-02 17:30", "05-03 17:30"]),
        ("Australia/Lord_Howe", 20, "10-04", ["10-04 09:30", "10-05 09:30", "10-06 09:00"]),
        (None, 7, "12-01", ["12-01 07:00", "12-02 07:00", "12-03 07:00"]),
    ],
)
def test_one_comes_each_day_at_the_players_own_hour(
    ada, service, set_time, zone, hour, day, expected
):
    set_time(f"2030-{day} 00:00")
    device, found = device_of(ada, service, remind_at=hour, time_zone=zone), []
    for time in half_hours(day, 3):
        set_time(f"2030-{time}")
        before = ada.deliveries.count()
        daily_reminder.queue_due()
        if ada.deliveries.count() > before:
            found.append(time)
            send()
    assert (found, len(device.pushes)) == (expected, 3)


def test_it_leads_to_the_daily_and_is_not_kept_for_the_night(device, sent_at):
    assert sent_at(device, "05-01 13:59", "05-01 14:00", "05-01 14:01") == ["05-01 14:00"]
    assert [device.pushes[0][name] for name in ("data", "ttl")] == ["/daily/", 12 * 3600]


def test_none_comes_once_the_daily_is_begun_even_if_it_was_queued(ada, device, sent_at, set_time):
    attempt(ada, make_daily())
    assert sent_at(device, "05-01 14:00") == []
    set_time("2030-05-02 14:00")
    daily_reminder.queue_due()
    attempt(ada, make_daily())
    assert sent_at(device, "05-02 14:00", "05-03 14:00") == ["05-03 14:00"]


@pytest.mark.parametrize(
    ("changes", "next_at"),
    [
        ([{"remind_at": 15}], "05-02 20:00"),
        ([{"remind_at": None}, {"remind_at": 15}], "05-02 20:00"),
        ([{"time_zone": "Pacific/Honolulu"}], "05-02 19:00"),
        ([{"time_zone": "Pacific/Honolulu", "remind_at": 23}], "05-03 09:00"),
        ([{"time_zone": "Asia/Tokyo"}], "05-03 00:00"),  # not 05-02 00:00, which is still the day
    ],
)
def test_a_new_hour_or_zone_brings_no_second_that_day(device, sent_at, changes, next_at):
    assert sent_at(device, "05-01 14:00")
    for change in changes:
        choose(device.client, **change)
    assert f"{Reminder.objects.get().due_at:%m-%d %H:%M}" == next_at
    assert sent_at(device, next_at) == [next_at]


def test_saving_the_same_hour_loses_none_that_is_due(device, sent_at, set_time):
    set_time("2030-05-01 14:00:20")
    choose(device.client, remind_at=9, theme="dark")
    assert sent_at(device, "05-01 14:01") == ["05-01 14:01"]


@pytest.mark.parametrize(
    ("back_at", "expected"),
    [
        ("05-03 20:00", ["05-03 20:00", "05-04 14:00"]),  # the afternoon
        ("05-04 03:00", ["05-04 14:00"]),  # 10 at night
        ("05-04 08:00", ["05-04 14:00"]),  # 3 in the morning
    ],
)
def test_a_worker_that_was_down_for_days_sends_one_and_not_at_night(
    device, sent_at, set_time, back_at, expected
):
    set_time("2030-05-01 14:00")
    daily_reminder.queue_due()  # and there it stopped
    assert sent_at(device, back_at, back_at, "05-04 13:59", "05-04 14:00") == expected


def days(first, last):
    return [f"05-{day:02} 14:00" for day in range(first, last + 1)]


def test_they_stop_after_14_that_were_ignored_until_one_tap(device, sent_at):
    assert sent_at(device, *days(1, 14)) == days(1, 14)
    assert ["last reminder" in text for text in device.texts] == [False] * 13 + [True]
    for day in days(14, 16):
        assert sent_at(device, day) == []
        page = device.client.get("/accounts/").text
        assert ("have stopped" in page, "They are on" in page) == (True, False)
    form = {"remind": "on", "hour": 9, "time_zone": "America/Chicago", "here": "on"}
    assert "have stopped" in device.client.post("/accounts/notifications/", form, follow=True).text
    page = device.client.post("/accounts/notifications/", form | {"restart": "yes"}, follow=True)
    assert ("They are on" in page.text, sent_at(device, *days(17, 17))) == (True, days(17, 17))


def test_a_daily_played_after_the_last_one_keeps_them_coming(ada, device, sent_at):
    Reminder.objects.update(ignored=13)
    assert sent_at(device, "05-01 14:00")
    do(attempt(ada, make_daily()), "resign")
    assert sent_at(device, "05-02 14:00")
    assert Reminder.objects.get().ignored == 1


def test_one_that_could_reach_nobody_was_not_ignored(device, sent_at):
    device.client.post("/accounts/logout/")
    assert (sent_at(device, *days(1, 2)), Reminder.objects.get().ignored) == ([], 0)


def test_the_preferences_refuse_what_is_no_zone_hour_or_language(ada):
    client = client_of(ada)
    for zone in ("Mars/Olympus", "../../etc/passwd", "America", ""):
        assert choose(client, time_zone=zone).json()["reason"] == "unknown_time_zone"
    for wrong in ({"remind_at": 24}, {"remind_at": -1}, {"remind_at": True}, {"language": "xx"}):
        assert choose(client, **wrong).json()["fields"]["field"] in wrong
    stored = choose(client, time_zone="europe/london", language="ja", remind_at=0).json()
    assert [stored["time_zone"], stored["language"], stored["remind_at"]] == [
        "Europe/London",
        "ja",
        0,
    ]


def test_signing_up_brings_an_hour_along_but_no_unknown_zone(client, db):
    sign_up(client, preferences='{"remind_at": 9, "time_zone": "Asia/Tokyo"}')
    assert Reminder.objects.get().due_at > timezone.now()
    sign_up(type(client)(), "other", preferences='{"time_zone": "Mars/Olympus"}')
    assert User.objects.get(username="other").chosen_preferences == {}
