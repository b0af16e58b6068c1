"""Making, changing and dealing events, by the API, the form and the admin."""

import datetime as dt
import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import positions_along
from games.models import Contest, Embargo, Layout
from games.solver.answers import Proof, Verdict
from modes.clubs.events import dealing, organising
from modes.clubs.events.listing import current_events
from modes.clubs.events.scheduling import plan_of
from modes.clubs.models import Event, Repeat
from tests.factories import admin_action, client_of, make_user, post, staff_log, utc
from tests.modes.clubs.steps import (
    DAY,
    FORM,
    act,
    do_event_jobs,
    make_club,
    make_event,
    play_round,
    send_form,
    state,
)

pytestmark = pytest.mark.usefixtures("wednesday")

ASKED = {
    "name": "Cup",
    "deals": 2,
    "starts_at": "2030-05-01T13:00:00+01:00",
    "ends_at": "2030-05-02T12:00:00Z",
}


def test_an_event_is_made_and_played_through_the_api(club, ada, ben):
    terms = {
        "by": "moves",
        "minutes": 5,
        "variant": "8x6",
        "difficulty": "easy",
        "repeat": "weekly",
    }
    made = post(
        client_of(ada), "events", ASKED | terms | {"club": club.pk, "time_zone": "asia/calcutta"}
    )
    assert made.status_code == 201
    assert made.json().items() >= (terms | {"phase": "open", "time_zone": "Asia/Calcutta"}).items()

    asked = {"event": made.json()["id"], "round": 2}
    started, again = (post(client_of(ben), "games", asked) for _ in range(2))
    game = started.json()
    assert (started.status_code, again.status_code, again.json()["id"]) == (201, 200, game["id"])
    assert (game["kind"], game["variant"], game["deal"]) == ("event", "8x6", None)
    assert (game["pause_allowed"], game["help_allowed"], game["undo_allowed"]) == (
        False,
        False,
        True,
    )
    assert post(client_of(ada), "games", asked).json()["columns"] == game["columns"]
    event = Event.objects.get()
    assert state(ben, event)["games"] == [None, game["id"]]
    assert event.rounds.get().contest.layout.difficulty == "easy"
    for number in (0, 3, None):
        assert (
            post(client_of(ben), "games", asked | {"round": number}).json()["reason"]
            == "no_such_round"
        )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"starts_at": "2030-04-01T00:00Z", "ends_at": "2030-05-01T12:00Z"}, "window_in_the_past"),
        ({"starts_at": "2030-05-03T00:00Z"}, "window_back_to_front"),
        ({"ends_at": "2030-05-01T12:00:59Z"}, "window_too_short"),
        ({"ends_at": "2030-05-01T12:01:00Z"}, None),
        ({"ends_at": "2030-06-01T12:00:00Z"}, None),
        ({"ends_at": "2030-06-01T12:00:01Z"}, "window_too_long"),
        ({"starts_at": "0001-01-01T00:00+14:00"}, "window_too_long"),
        (
            {"starts_at": "9999-12-31T22:00-12:00", "ends_at": "9999-12-31T23:00-12:00"},
            "starts_too_late",
        ),
        ({"ends_at": "2030-05-09T12:00Z", "repeat": "weekly"}, "repeat_too_long"),
        ({"ends_at": "2030-05-02T12:00"}, "invalid_field"),
        ({"time_zone": "Mars/Olympus"}, "unknown_time_zone"),
        ({"time_zone": "../../etc/passwd"}, "unknown_time_zone"),
        ({"deals": 0}, "out_of_range"),
        ({"deals": 11}, "out_of_range"),
        ({"minutes": 61}, "out_of_range"),
        ({"variant": "10x7"}, "not_offered"),
        ({"name": " \N{ZERO WIDTH SPACE} "}, "no_name"),
        ({"name": "\N{HANGUL FILLER}"}, "no_name"),
        ({"name": "a" * 41}, "name_too_long"),
        ({"name": "a\0"}, "unprintable_name"),
        ({"name": "a\N{RIGHT-TO-LEFT OVERRIDE}"}, "unprintable_name"),
        ({"rounds": 2}, "invalid_field"),
    ],
)
def test_a_bad_plan_gets_its_cause(club, ada, change, reason):
    reply = post(client_of(ada), "events", ASKED | {"club": club.pk} | change)
    assert (reply.status_code, reply.json().get("reason")) == (400 if reason else 201, reason)
    assert Event.objects.count() == (not reason)


def test_who_may_make_one(club, ben, root):
    def reason(client, **more):
        return post(client, "events", ASKED | more).json().get("reason")

    assert reason(Client()) == "sign_in_to_organise"
    assert reason(client_of(ben)) == "staff_only"
    assert reason(client_of(ben), club=club.pk) == "organisers_only"
    assert reason(client_of(root), club=club.pk) == "no_such_club"
    assert reason(client_of(root)) is None
    assert (Event.objects.get().club, staff_log()) == (None, ["Added through the API."])


def test_staff_need_the_admins_permission_for_a_public_event(db):
    clerk = make_user("clerk", is_staff=True)
    assert post(client_of(clerk), "events", ASKED).json()["reason"] == "staff_only"
    clerk.user_permissions.add(Permission.objects.get(codename="add_event"))
    assert post(client_of(clerk), "events", ASKED).status_code == 201


def test_the_limits_on_events_that_are_not_over(club, ada, ben, cat, set_time):
    def make(user, where):
        return post(
            client_of(user), "events", ASKED | {"club": where.pk, "repeat": "weekly"}
        ).json()

    for user in (ben, cat):
        act(ada, club, "promote", player=user.pk)
    for user in [ada, ben] * organising.MOST_MADE:
        assert "id" in make(user, club)
        do_event_jobs()  # which makes next week's too
    assert make(ada, make_club(ada))["reason"] == "too_many_events_made"
    assert make(cat, club)["reason"] == "too_many_events_in_club"


@pytest.mark.parametrize(
    ("now", "zone", "opens"),
    [
        ("2030-05-01 12:00", "Europe/London", "2030-04-28 23:00"),
        ("2030-05-05 12:00", "UTC", "2030-05-06 00:00"),  # too little of this week is left
        ("2030-05-05 20:00", "Pacific/Auckland", "2030-05-05 12:00"),
    ],
)
def test_the_forms_defaults_are_three_deals_every_week(club, ada, set_time, now, zone, opens):
    set_time(now)
    form = client_of(ada).get(f"/clubs/{club.pk}/events/new/").context["form"]
    assert {name: form[name].value() for name in FORM if name != "variant"}.items() < FORM.items()
    for _ in range(2):
        reply = send_form(ada, club, time_zone=zone)
    event = club.events.get()
    assert (reply.url, event.deals, event.repeats) == (event.get_absolute_url(), 3, True)
    assert (event.starts_at, event.ends_at - event.starts_at) == (utc(opens), 7 * DAY)


def test_playing_together_sent_twice_is_one_short_event(club, ada, set_time):
    send_form(ada, club, when="together", deals=2, minutes=10)
    set_time("2030-05-01 12:00:03")
    send_form(ada, club, when="together", deals=2, minutes=10)
    event = club.events.get()
    assert (event.starts_at, event.ends_at) == (utc("2030-05-01 12:02"), utc("2030-05-01 12:22"))
    assert not event.repeats


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"starts_at": ""}, "Give a date and a time."),
        ({"starts_at": "2030-10-27T01:30"}, "The clocks change then in Europe/London"),
        ({"ends_at": "2031-03-30T01:30"}, "The clocks change then in Europe/London"),
        ({"starts_at": "soon"}, "Enter a valid date/time."),
        ({"starts_at": "2030-05-04T00:00"}, "must end after it starts"),
        ({"starts_at": "0001-01-01T00:00"}, "31 days at most"),
        ({"time_zone": "Narnia"}, "is not a time zone"),
        ({"time_zone": "Narnia", "when": "weekly"}, "is not a time zone"),
    ],
)
def test_the_form_names_the_cause_and_keeps_what_was_typed(club, ada, fields, said):
    dates = {"when": "dates", "starts_at": "2030-05-02T09:00", "ends_at": "2030-05-03T09:00"}
    page = send_form(
        ada, club, **dates | {"name": "Ours", "time_zone": "Europe/London"} | fields
    ).text
    assert (said in page, 'value="Ours"' in page, club.events.exists()) == (True, True, False)


@pytest.mark.parametrize("when", ["weekly", "together"])
def test_dates_that_were_not_chosen_are_not_judged(club, ada, when):
    unused = {"starts_at": "2030-10-27T01:30", "ends_at": "soon", "time_zone": "Europe/London"}
    assert send_form(ada, club, when=when, **unused).url == club.events.get().get_absolute_url()


def test_an_edit_keeps_the_seconds_of_a_time_that_it_leaves_alone(club, ada, set_time):
    set_time("2030-05-01 12:00:47")
    send_form(ada, club, when="together", deals=1, minutes=1)
    set_time("2030-05-01 12:02:04")
    dates = {"starts_at": "2030-05-01T14:02", "ends_at": "2030-05-01T14:30"}
    send_form(ada, club.events.get(), when="dates", time_zone="Europe/Paris", **dates)
    event = club.events.get()
    assert (event.starts_at, event.ends_at) == (utc("2030-05-01 12:02:47"), utc("2030-05-01 12:30"))


def test_of_events_that_close_together_the_first_to_open_is_listed_first(club, ada):
    events = [make_event(club, opens_in=n * DAY, lasts=(9 - n) * DAY) for n in range(1, 6)]
    assert list(current_events(ada.pk)) == events


def test_an_event_can_be_changed_or_cancelled_until_it_starts(club, ada, ben, set_time):
    event = make_event(club, opens_in=DAY)
    kept = event.rounds.get(number=1)
    dates = {"when": "dates", "starts_at": "2030-05-02T09:00", "ends_at": "2030-05-03T09:00"}
    send_form(ada, event, **dates, deals=1, time_zone="Europe/Paris", repeats="on", name="New")
    event.refresh_from_db()
    assert (event.name, event.ends_at, event.repeats) == ("New", utc("2030-05-03 07:00"), True)
    assert (event.rounds.get(), Embargo.objects.get(contest__round=kept).lifts_at) == (
        kept,
        event.ends_at,
    )
    assert 'value="2030-05-02T09:00"' in client_of(ada).get(f"/events/{event.pk}/edit/").text
    send_form(ada, event, **dates, variant="8x2", repeats="on")
    assert not Contest.objects.exists()

    set_time("2030-05-02 09:00")
    assert "can no longer be changed" in send_form(ada, event, **dates).text
    assert "can no longer be changed" in act(ada, event, "cancel")
    do_event_jobs()
    following = event.repeat.latest
    assert (following.variant, following.starts_at) == ("8x2", utc("2030-05-09 09:00"))
    assert "is cancelled" in act(ada, following, "cancel")
    assert "may have been cancelled" in act(ada, following, "cancel")
    assert not Repeat.objects.get().is_running
    assert [user.notices.filter(kind="event_cancelled").count() for user in (ada, ben)] == [0, 1]


def seen_in(user, path):
    return re.search(r'name="seen" value="(\w+)"', client_of(user).get(path).text)[1]


def test_a_form_left_open_undoes_no_later_change_but_can_be_sent_twice(club, ada, set_time):
    event = make_event(club, opens_in=DAY, repeats=True)
    edit = f"/events/{event.pk}/edit/"
    dates = {"when": "dates", "starts_at": "2030-05-02T12:00", "ends_at": "2030-05-03T12:00"}
    old = seen_in(ada, edit)
    act(ada, event, "end_repeat")
    page = send_form(ada, event, **dates, name="Typed", repeats="on", seen=old).text
    assert all(words in page for words in ("while this form was open", 'value="Typed"', old))
    assert (Event.objects.get().name, Event.objects.get().repeats) == ("Cup", False)

    fresh = seen_in(ada, edit)
    for moment in ("2030-05-01 12:00:01", "2030-05-01 12:00:02"):
        set_time(moment)
        assert send_form(ada, event, when="together", name="Typed", seen=fresh).status_code == 302
    assert Event.objects.get().name == "Typed"


@pytest.mark.thorough
def test_rounds_are_dealt_shortly_before_the_start_and_proved(club, ada, set_time, monkeypatch):
    shuffles = (Layout.of(numbered_deal(deal)) for deal in (2, 3))
    monkeypatch.setattr(dealing, "fresh_layout", lambda *terms: next(shuffles))
    post(client_of(ada), "events", ASKED | {"club": club.pk, "starts_at": "2030-05-01T13:50Z"})
    dealing.deal_next_round.run_due()
    assert not Contest.objects.exists()
    set_time("2030-05-01 12:50")
    dealing.deal_next_round.run_due()
    first, second = (event_round.contest.layout for event_round in club.events.get().rounds.all())
    assert [(layout.par, layout.par_proved) for layout in (first, second)] == [
        (73, True),
        (70, True),
    ]
    for layout in (first, second):
        *_, end = positions_along(layout.position, line := parse_line(layout.solution))
        assert (end.cards_home, layout.par, layout.number) == (52, len(line), None)
    assert not dealing.deal_next_round.pending(event_id=club.events.get().pk)


@pytest.mark.parametrize(("opens_in", "tries"), [(DAY / 48, 3), (-DAY / 48, 1)])
def test_a_round_that_cannot_be_proved_is_dealt_all_the_same(club, monkeypatch, opens_in, tries):
    event, asked = make_event(club, opens_in=opens_in), []
    event.rounds.first().delete()
    monkeypatch.setattr(dealing, "_MOST_SHUFFLES", 3)
    nothing = Proof(Verdict.UNKNOWN, None, None)
    monkeypatch.setattr(dealing, "await_proof", lambda layout: asked.append(layout) or nothing)
    dealing.deal_next_round.function(event_id=event.pk)
    assert len(asked) == tries
    assert event.rounds.get(number=1).contest.layout == asked[-1]


def test_an_event_that_is_put_off_is_not_dealt_or_opened_at_its_old_time(club, ada, set_time):
    event = make_event(club, opens_in=DAY)
    event.rounds.all().delete()
    later = {"starts_at": event.starts_at + DAY, "ends_at": event.ends_at + DAY}
    organising.change(event, replace(plan_of(event), **later))
    set_time("2030-05-02 12:00")
    dealing.deal_next_round.run_due()
    do_event_jobs()
    assert (event.rounds.count(), ada.notices.count()) == (0, 0)
    set_time("2030-05-03 12:00")
    do_event_jobs()
    assert ada.notices.get().kind == "event_open"


def test_a_deal_that_comes_after_a_change_of_variant_is_dropped(club):
    event = make_event(club, opens_in=DAY)
    event.rounds.all().delete()
    Event.objects.update(variant="8x2")
    dealing.deal(event, 1)
    assert not event.rounds.exists()


def test_staff_add_change_and_cancel_a_public_event_in_the_admin(club, root, ada):
    def send(path, **more):
        times = {"starts_at_0": "2030-05-02", "ends_at_0": "2030-05-03"}
        times |= {"starts_at_1": "09:00", "ends_at_1": "09:00"}
        return client_of(root).post(
            f"/admin/clubs/event/{path}/", FORM | times | {"name": "Open"} | more
        )

    assert "must end after it starts" in send("add", ends_at_0="2030-05-01").text
    send("add", repeats="on")
    event = Event.objects.get()
    assert (event.club, event.repeats, event.creator) == (None, True, root)
    seen = seen_in(root, f"/admin/clubs/event/{event.pk}/change/")
    send(f"{event.pk}/change", deals=5, ends_at_1="10:00", seen=seen)
    assert "while this form was open" in send(f"{event.pk}/change", repeats="on", seen=seen).text
    assert state(None, event).items() >= {"deals": 5, "repeat": None}.items()
    assert Event.objects.get().ends_at - event.ends_at == dt.timedelta(hours=1)
    admin_action(root, "clubs/event", "cancel", event, reason="A mistake")
    assert (Event.objects.exists(), staff_log()[-1]) == (False, "Cancelled: A mistake")

    late = send(f"{make_event(None).pk}/change")
    assert "That event has started" in late.client.get(late.url).text

    play_round(ada, private := make_event(club), seconds=60)
    state(ada, private)
    assert send(f"{private.pk}/change").status_code == 403
    assert "1. ada, 1 point" in client_of(root).get(f"/admin/clubs/event/{private.pk}/change/").text
    assert "Replay" in client_of(root).get(f"/admin/clubs/attempt/?q={private.pk}").text
    assert "cat" in client_of(root).get(f"/admin/clubs/club/{club.pk}/change/").text
