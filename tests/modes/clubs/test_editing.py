"""Each choice of when, on the form of an event that is waiting or is the next of a repeat."""

import pytest

from modes.clubs.events import scheduling
from modes.clubs.models import Event
from tests.factories import client_of, post, utc
from tests.modes.clubs.steps import DAY, FORM, do_event_jobs, inbox_of, make_event, send_form

pytestmark = pytest.mark.usefixtures("wednesday")


@pytest.fixture
def next_weeks(club, ada):
    """From Monday 6 May. This week's is open."""
    send_form(ada, club)
    do_event_jobs()
    return club.events.get(number=2)


def listed(user, club):
    return [event for event, _ in client_of(user).get(club.get_absolute_url()).context["events"]]


def form_of(user, event):
    return client_of(user).get(f"/events/{event.pk}/edit/").text


@pytest.mark.parametrize(
    ("zone", "opens"),
    [
        ("UTC", "2030-05-06 00:00"),
        ("Pacific/Auckland", "2030-05-05 12:00"),
        ("America/Los_Angeles", "2030-05-06 07:00"),
    ],
)
def test_every_week_leaves_next_weeks_in_next_week(club, ada, ben, next_weeks, zone, opens):
    for _ in range(2):
        assert send_form(ada, next_weeks, deals=5, time_zone=zone).status_code == 302
        do_event_jobs()
    edited = club.events.get(number=2)
    assert (edited.starts_at, edited.deals, edited.repeats) == (utc(opens), 5, True)
    assert (club.events.count(), len(inbox_of(ben))) == (2, 1)


@pytest.mark.parametrize(("days", "monday"), [(1, 6), (6, 6), (20, 20)])
def test_every_week_does_not_open_a_waiting_event(club, ada, days, monday):
    event = make_event(club, opens_in=days * DAY, name="All together")
    assert f"Monday to Sunday, from {monday} May" in form_of(ada, event)
    send_form(ada, event, name=event.name)
    event = club.events.get()
    assert (event.starts_at, event.repeats) == (utc(f"2030-05-{monday:02} 00:00"), True)
    assert event.name == "Weekly deals"


def test_every_week_waits_for_the_week_before_to_close(club, ada):
    make_event(club, lasts=7 * DAY, repeats=True)
    do_event_jobs()
    send_form(ada, club.events.get(number=2))
    assert club.events.get(number=2).starts_at == utc("2030-05-13 00:00")


def test_all_together_does_not_end_a_repeat(club, ada, next_weeks):
    for event in (next_weeks, make_event(club, opens_in=DAY, repeats=True)):
        assert 'value="together"' not in form_of(ada, event)
        assert "This event repeats" in send_form(ada, event, when="together").text
        stored = Event.objects.get(pk=event.pk)
        assert (stored.starts_at, stored.repeats) == (event.starts_at, True)


def test_an_edit_that_ends_the_repeat_says_so(ada, next_weeks):
    dates = {"when": "dates", "starts_at": "2030-05-06T00:00", "ends_at": "2030-05-13T00:00"}
    reply = send_form(ada, next_weeks, **dates)
    page = reply.client.get(reply.url).text
    assert ("Your changes are saved." in page, "It no longer repeats." in page) == (True, True)
    assert next_weeks.pk in reply.client.get(next_weeks.club.get_absolute_url()).text
    assert 'value="together"' not in form_of(ada, next_weeks)
    assert "before the previous one closes" in send_form(ada, next_weeks, when="together").text


@pytest.mark.parametrize("opens", ["2030-04-29T00:00", "2030-05-05T23:59"])
def test_next_weeks_cannot_be_moved_into_this_week(club, ada, next_weeks, opens):
    dates = {"when": "dates", "starts_at": opens, "ends_at": "2030-05-06T00:00", "repeats": "on"}
    assert "before the previous one closes" in send_form(ada, next_weeks, **dates).text
    assert club.events.get(number=2).starts_at == next_weeks.starts_at


def test_nor_can_staff_move_the_sites_own(root):
    scheduling.keep_sites_own()
    do_event_jobs()
    times = {"starts_at_0": "2030-04-29", "ends_at_0": "2030-05-06"}
    times |= {"starts_at_1": "00:00", "ends_at_1": "00:00", "name": "Ours", "repeats": "on"}
    path = f"/admin/clubs/event/{Event.objects.get(number=2).pk}/change/"
    page = client_of(root).post(path, FORM | times).text
    assert ("before the previous one closes" in page, 'value="Ours"' in page) == (True, True)


def test_weeks_that_overlap_can_be_edited_and_are_both_listed_once_open(club, ada, set_time):
    """The clocks go forward in these 168 hours, so each week lasts an hour into the next."""
    set_time("2031-03-24 12:00")
    asked = {"name": "Cup", "club": club.pk, "deals": 1, "repeat": "weekly"}
    asked |= {"starts_at": "2031-03-24T00:00Z", "ends_at": "2031-03-31T00:00Z"}
    post(client_of(ada), "events", asked | {"time_zone": "Europe/London"})
    do_event_jobs()
    first, second = club.events.order_by("number")
    dates = {"when": "dates", "starts_at": "2031-03-31T00:00", "ends_at": "2031-04-07T00:00"}
    assert (
        send_form(ada, second, **dates, time_zone="Europe/London", repeats="on").status_code == 302
    )
    assert listed(ada, club) == [first]
    set_time("2031-03-30 23:30")
    assert listed(ada, club) == [first, second]
