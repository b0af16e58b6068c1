"""Notices that go out as pushes, and push services that misbehave."""

import subprocess
import sys

import pytest

from accounts import inbox, relations
from accounts.models import Delivery, PushSubscription
from accounts.notifications import deliveries, notices, push
from core.models import Job
from modes.clubs import running
from modes.duels import challenges
from staff.task_status import job_groups
from tests.accounts.notifications.steps import choose, device_of, send, tell_of_challenge
from tests.factories import as_visitor, make_user
from tests.modes.clubs.steps import do_event_jobs, make_club, make_event
from tests.servers import ROOT

CHALLENGED = "ben challenged you to a duel."


@pytest.fixture
def device(ada, service, set_time):
    set_time("2030-05-01 12:00")
    return device_of(ada, service, notify_challenges=True)


def test_a_challenge_and_its_answer_reach_friends_who_are_away(ada, ben, service, device):
    bens = device_of(ben, service, notify_challenges=True)
    duel_id = challenges.challenge(as_visitor(ben), "ada").id
    send()
    (shown,) = device.pushes
    assert (shown["body"], shown["data"]) == (CHALLENGED, f"/duels/{duel_id}/")
    assert (shown["claims"]["k"], shown["ttl"]) == (push.public_key(), 23 * 3600)
    assert "localhost" not in shown["claims"]["sub"]
    challenges.decline(as_visitor(ada), duel_id)
    send()
    assert (device.texts, bens.texts) == ([CHALLENGED], ["ada declined your challenge."])


def test_an_invitation_reaches_a_friend_who_is_away(ada, ben, device):
    club = make_club(ben)
    relations.follow(ada, ben)
    running.invite(as_visitor(ben), club.pk, ada.pk)
    send()
    assert device.texts == ["ben invited you to join “The Smiths”."]
    assert "Join the club" in device.client.get(device.pushes[0]["data"]).text


def test_each_topic_goes_only_to_those_who_asked_for_it(ada, ben, service, device):
    bens = device_of(ben, service, notify_events=True)
    make_event(make_club(ada, ben), deals=1)
    do_event_jobs()
    tell_of_challenge(ben, ada)
    relations.follow(ben, ada)
    send()
    assert (device.texts, bens.texts) == ([], ["“Cup” in “The Smiths” is open: 1 deal to play."])


@pytest.mark.parametrize("later", ["2030-05-01 12:00", "2030-05-03 12:00"])
def test_a_notice_that_is_told_again_is_not_sent_again(ada, ben, device, set_time, later):
    for _ in range(2):
        tell_of_challenge(ada, ben)
        send()
        set_time(later)
        deliveries.forget_old()
    assert device.texts == [CHALLENGED]


def test_nothing_is_sent_that_has_been_overtaken_while_it_waited(ada, device, set_time):
    for name in ("read", "withdrawn", "blocked", "banned", "renamed"):
        tell_of_challenge(ada, make_user(name), about=name)
    inbox.mark_read(ada.pk, subject="read")
    inbox.withdraw(ada.pk, subject="withdrawn")
    relations.block(ada, make_user("blocked"))
    type(ada).objects.filter(username="banned").update(is_active=False)
    type(ada).objects.filter(username="renamed").update(username="ben")
    send()
    tell_of_challenge(ada, make_user("ben"), about="turned off")
    choose(device.client, notify_challenges=False)
    send()
    assert device.texts == [CHALLENGED]


def test_nobody_can_flood_a_friend(ada, ben, device, set_time, monkeypatch):
    monkeypatch.setattr(notices, "MOST_IN_ALL", 7)
    for number in range(8):
        tell_of_challenge(ada, ben, about=str(number))
        send()
        inbox.withdraw(ada.pk, subject=str(number))
    assert len(device.pushes) == 5
    for number in range(4):
        tell_of_challenge(ada, make_user(f"player{number}"), about=f"other{number}")
    send()
    assert len(device.pushes) == 7
    set_time("2030-05-02 12:01")
    tell_of_challenge(ada, ben)
    send()
    assert len(device.pushes) == 8


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_dropped(ada, ben, service, device, status):
    service.status = status
    tell_of_challenge(ada, ben)
    send()
    assert (PushSubscription.objects.count(), Job.objects.count()) == (0, 0)


@pytest.mark.parametrize("status", [307, 500])
def test_a_failure_is_shown_and_tried_again_but_not_followed(
    ada, ben, service, device, set_time, status
):
    service.status = status
    tell_of_challenge(ada, ben)
    send()
    assert len(service.calls) == 1
    assert job_groups() == [(f"Push through {service.host}", "PushRefused", 1)]
    assert "could not be sent" in device.client.get("/accounts/").text
    service.status = 201
    set_time("2030-05-01 12:01")
    send()
    assert (device.texts, Job.objects.count()) == ([CHALLENGED], 0)
    assert "could not be sent" not in device.client.get("/accounts/").text


def test_the_tries_end_within_a_day(ada, ben, service, device, set_time):
    service.status = 503
    tell_of_challenge(ada, ben)
    for time in ("01 12:00", "01 12:01", "01 12:02", "01 12:03", "02 11:00"):
        set_time(f"2030-05-{time}")
        send()
    assert (len(service.calls), Job.objects.count(), Delivery.objects.count()) == (3, 0, 0)


def test_an_endless_answer_is_not_read(ada, ben, service, device):
    service.never_ends = True
    tell_of_challenge(ada, ben)
    send()
    assert (device.texts, Job.objects.count()) == ([CHALLENGED], 0)


def test_a_service_that_hangs_holds_up_only_its_own_task(ada, ben, services, device, monkeypatch):
    working, hanging = services
    hanging.hangs = True
    device_of(ada, hanging)
    tell_of_challenge(ada, ben)
    deliveries.task_for(working.host).run_due()  # the scheduler gives each task a thread
    assert (device.texts, hanging.calls) == ([CHALLENGED], [])
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.1)
    send()
    assert job_groups() == [(f"Push through {hanging.host}", "TimeoutError", 1)]


def test_a_service_that_is_no_longer_listed_is_not_called(ada, ben, service, device, settings):
    for about in ("one", "two"):
        tell_of_challenge(ada, ben, about)
    settings.FREECELL_PUSH_HOSTS = ["push.invalid"]
    deliveries.task_for(service.host).run_due()
    assert (service.calls, Delivery.objects.count()) == ([], 0)


def test_what_a_dead_worker_had_taken_is_sent_by_another(ada, ben, device, set_time):
    tell_of_challenge(ada, ben)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(push, "send", lambda pushes: sys.exit())
        with pytest.raises(SystemExit):
            send()
    for time, texts in [("12:01", []), ("12:05", [CHALLENGED])]:
        set_time(f"2030-05-01 {time}")
        send()
        assert device.texts == texts


@pytest.mark.slow
def test_a_site_that_has_pushed_nothing_has_not_loaded_the_libraries():
    script = "import sys, freecell_site.asgi, freecell_site.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "accounts.notifications.push" in loaded
    assert not {"aiohttp", "py_vapid", "pywebpush"} & set(loaded)
