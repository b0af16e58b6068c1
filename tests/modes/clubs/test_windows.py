"""An event against the clock: its edges, its notices, and its repeats."""

import datetime as dt

import pytest
from django.test import Client

from games.models import Game
from modes.clubs.events import scheduling
from modes.clubs.models import Event, Place, Repeat
from tests.factories import admin_action, client_of, make_finishable, post, staff_log, utc
from tests.modes.clubs.steps import (
    DAY,
    act,
    begin,
    deal_known,
    do_event_jobs,
    inbox_of,
    make_club,
    make_event,
    play_round,
    send_home,
    state,
    table,
)

pytestmark = pytest.mark.usefixtures("wednesday")

HOUR, WEEK = dt.timedelta(hours=1), 7 * DAY


def windows(repeat):
    events = repeat.events.order_by("number")
    return [(f"{event.starts_at:%m-%d %H:%M}", f"{event.ends_at:%m-%d %H:%M}") for event in events]


def test_the_edges_of_the_window(club, ada, set_time):
    event = make_event(club, opens_in=HOUR, lasts=HOUR)
    for moment, number, phase, answer in [
        ("12:59:59.999", 1, "upcoming", "event_not_open"),
        ("13:00:00", 1, "open", 201),
        ("13:59:59.999", 2, "open", 201),
        ("14:00:00", 3, "over", "event_over"),
        ("14:00:00", 1, "over", 200),
    ]:
        set_time(f"2030-05-01 {moment}")
        reply = post(client_of(ada), "games", {"event": event.pk, "round": number})
        assert reply.json().get("reason", reply.status_code) == answer
        assert state(ada, event)["phase"] == phase


def test_the_close_cuts_attempts_off_and_finishes_one_that_was_as_good_as_won(
    club, ada, ben, cat, set_time
):
    event = make_event(club, lasts=HOUR)
    play_round(cat, event, home=3)
    set_time("2030-05-01 12:58")
    assert "in less than 15 minutes" in client_of(ada).get(event.get_absolute_url()).text
    cut_off, nearly = send_home(begin(ada, event), 4), begin(ben, event)
    set_time("2030-05-01 12:59")
    make_finishable(nearly)
    set_time("2030-05-01 13:00")
    do_event_jobs()
    results = [Game.objects.get(pk=play.game.pk).result for play in (cut_off, nearly)]
    assert [(result.status, result.elapsed_ms) for result in results] == [
        ("expired", 120_000),
        ("won", 60_000),
    ]
    assert table(ada, event) == [(1, "ben", 3), (2, "ada", 1), (3, "cat", 0)]


def test_each_notice_comes_once_and_to_the_right_members(club, ada, ben, cat, set_time):
    event = make_event(club, name="{0} & {sender}", opens_in=DAY, lasts=WEEK, deals=2)
    title = "“{0} & {sender}” in “The Smiths”"

    def at(moment):
        set_time(moment)
        do_event_jobs()
        do_event_jobs()

    at("2030-05-02 11:59")
    assert inbox_of(cat) == []
    at("2030-05-02 12:00")
    for number in (1, 2):
        play_round(ada, event, number, seconds=60)
    play_round(ben, event)
    at("2030-05-08 11:59")
    assert len(inbox_of(cat)) == 1
    at("2030-05-08 12:00")
    opened, closes = f"{title} is open: 2 deals to play.", f"{title} closes in 1\xa0day."
    assert inbox_of(ada) == [opened]
    assert inbox_of(ben) == [opened, f"{closes} You have 1 round left."]
    assert inbox_of(cat) == [opened, f"{closes} You have 2 rounds left."]
    at("2030-05-09 12:00")
    assert inbox_of(ada) == [f"{title} is over. You came 1st of 2, with 3 points."]
    assert inbox_of(cat) == [f"{title} is over. See who won."]


def test_a_call_to_play_goes_once_it_is_answered_or_too_late(club, ada, ben, set_time):
    played, _ = make_event(club, deals=1), make_event(club, name="Unplayed")
    for moment in ("01 12:00", "02 06:00"):
        set_time(f"2030-05-{moment}")
        do_event_jobs()
    play_round(ada, played)
    assert not ada.notices.filter(subject=played.pk, kind="event_closing").exists()
    set_time("2030-05-02 12:00")
    do_event_jobs()
    assert inbox_of(ben) == ["“Cup” in “The Smiths” is over. See who won."]


def test_the_last_call_of_a_short_event(club, ada, set_time):
    make_event(club, lasts=HOUR / 30)
    do_event_jobs()
    set_time("2030-05-01 12:01:30")
    do_event_jobs()
    assert "closes in less than a minute." in inbox_of(ada)[-1]


def test_the_longest_names_are_whole_in_every_notice(ada, ben, set_time):
    event = make_event(make_club(ada, ben, name="{" * 40), name="}" * 40, deals=10)
    play_round(ada, event, seconds=60)
    texts = set()
    for moment in ("01 12:00", "02 06:00", "02 12:00"):
        set_time(f"2030-05-{moment}")
        do_event_jobs()
        texts.update(inbox_of(ada))
    assert [text.startswith(f"“{'}' * 40}” in “{'{' * 40}” ") for text in texts] == [True] * 3


def test_a_server_that_was_down_over_the_close(club, ada, ben, set_time):
    event = make_event(club)
    do_event_jobs()
    play_round(ada, event, home=1)
    send_home(begin(ben, event), 2)
    set_time("2030-05-04 09:00")
    do_event_jobs()
    assert list(Place.objects.order_by("rank").values_list("entry__player")) == [
        (ben.pk,),
        (ada.pk,),
    ]
    assert [notice.kind for notice in ben.notices.order_by("pk")] == ["event_over"]


def test_a_step_that_a_crash_cut_short_is_done_again(club, ada, set_time, monkeypatch):
    play_round(ada, make_event(club), seconds=60)
    set_time("2030-05-02 12:00")
    with monkeypatch.context() as patch:
        patch.setattr("modes.clubs.notices.tell_of_close", lambda event: 1 / 0)
        do_event_jobs()
    assert inbox_of(ada) == []
    set_time("2030-05-02 12:01")
    do_event_jobs()
    assert (len(inbox_of(ada)), Place.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("zone", "start", "lasts", "expected"),
    [
        # London's clocks go forward on 30 March 2031, and back on 27 October 2030.
        ("Europe/London", "2031-03-24 00:00", 167, [("03-30 23:00", "04-06 23:00")]),
        ("Europe/London", "2030-10-14 23:00", 168, [("10-21 23:00", "10-29 00:00")]),
        ("Europe/London", "2030-10-23 18:00", 1, [("10-30 19:00", "10-30 20:00")]),
        # On 9 March 2031 New York has no 02:30. The week after, it has again.
        (
            "America/New_York",
            "2031-03-02 07:30",
            0.5,
            [("03-09 07:30", "03-09 08:00"), ("03-16 06:30", "03-16 07:00")],
        ),
    ],
)
def test_a_repeat_keeps_its_hour_when_the_clocks_change(
    club, set_time, zone, start, lasts, expected
):
    set_time(start)
    repeat = make_event(club, lasts=lasts * HOUR, repeats=True, time_zone=zone).repeat
    for _ in expected:
        set_time(f"{repeat.latest.starts_at:%Y-%m-%d %H:%M}")
        do_event_jobs()
    assert windows(repeat)[1:] == expected


def test_a_server_that_was_down_for_three_weeks_goes_on_with_this_week(club, ada, set_time):
    event = make_event(club, lasts=WEEK, repeats=True, deals=2, by="moves")
    do_event_jobs()
    play_round(ada, event, seconds=60)
    set_time("2030-05-24 12:00")
    do_event_jobs()
    assert [start for start, _ in windows(event.repeat)] == [
        "05-01 12:00",
        "05-08 12:00",  # made before the outage, and shown nowhere, since nobody played it
        "05-22 12:00",
        "05-29 12:00",
    ]
    page = client_of(ada).get(club.get_absolute_url()).context
    ((current, waiting),) = page["events"]
    assert (current.phase, current.deals, current.by) == ("open", 2, "moves")
    assert (waiting, list(page["past"])) == (["ada", "ben", "cat"], [event])
    assert [notice.kind for notice in ada.notices.order_by("pk")] == ["event_over", "event_open"]


def test_ending_a_repeat_leaves_this_week_and_takes_the_next(club, ada, set_time):
    event = make_event(club, repeats=True)
    do_event_jobs()
    assert club.events.count() == 2
    assert "It no longer repeats." in act(ada, event, "end_repeat")
    assert "does not repeat" in act(ada, event, "end_repeat")
    set_time("2030-05-20 12:00")
    do_event_jobs()
    assert list(club.events.all()) == [event]


def test_a_repeat_that_nobody_plays_ends_by_itself(club, ada, ben, set_time):
    make_event(club, repeats=True)
    for weeks in range(8):
        set_time(f"{utc('2030-05-01 12:00') + weeks * WEEK:%Y-%m-%d %H:%M}")
        do_event_jobs()
    assert club.events.count() == 5
    assert [user.notices.filter(kind="repeat_ended").count() for user in (ada, ben)] == [1, 0]


def test_the_last_week_is_not_called_the_last_once_the_repeat_goes_on(club, ada, root, set_time):
    repeat = make_event(club, repeats=True).repeat
    for weeks in range(5):
        set_time(f"{utc('2030-05-01 12:00') + weeks * WEEK:%Y-%m-%d %H:%M}")
        do_event_jobs()
    play_round(ada, deal_known(repeat.latest))
    assert ada.notices.filter(kind="repeat_ended").exists()
    admin_action(root, "clubs/repeat", "on", repeat, reason="They are back")
    assert (repeat.latest.number, ada.notices.filter(kind="repeat_ended").count()) == (6, 0)


def test_the_site_runs_one_each_week_until_staff_switch_it_off(root, ada, ben, set_time):
    def at(moment):
        set_time(moment)
        for _ in range(2):
            scheduling.keep_sites_own()
            do_event_jobs()
        return [start for start, _ in windows(Repeat.objects.get())]

    assert at("2030-05-01 12:00") == ["04-29 00:00", "05-06 00:00"]
    (first,) = Client().get("/events/").context["events"]
    assert (first.club, first.deals, first.ends_at) == (None, 3, utc("2030-05-06 00:00"))
    play_round(ada, deal_known(first), seconds=60)
    assert at("2030-05-06 00:00") == ["04-29 00:00", "05-06 00:00", "05-13 00:00"]
    assert sorted(notice.kind for notice in ada.notices.all()) == ["event_open", "event_over"]
    assert inbox_of(ben) == []
    assert "The weekly event" in Client().get("/players/ada/").text

    admin_action(root, "clubs/repeat", "off", Repeat.objects.get(), reason="A rest")
    assert at("2030-07-03 12:00") == ["04-29 00:00", "05-06 00:00"]
    assert [notice.kind for notice in ada.notices.all()] == ["event_over"]
    assert "None is planned" in Client().get("/events/").text
    admin_action(root, "clubs/repeat", "on", Repeat.objects.get(), reason="Rested")
    assert at("2030-07-03 12:00")[2:] == ["07-01 00:00", "07-08 00:00"]
    assert staff_log() == ["Off: A rest", "On: Rested"]
    assert Event.objects.count() == 4
