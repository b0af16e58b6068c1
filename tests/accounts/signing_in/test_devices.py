"""The account page lists where a player is signed in, and ends any of those sessions."""

from importlib import import_module

import pytest
from allauth.usersessions.models import UserSession
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.signing_in import devices
from tests.accounts.visits import play_as_guest, sign_in, sign_up, who
from tests.factories import client_of, do_hourly_tasks

pytestmark = pytest.mark.django_db

IPAD = "Mozilla/5.0 (iPad; CPU OS 16_0 like Mac OS X) Version/16.0 Mobile/15E148 Safari/604.1"


def end(client, which):
    client.post("/accounts/devices/sign-out/", {"session": which})


def test_one_is_ended_or_all_the_others_and_never_someone_elses(client):
    ipad, phone, bens = Client(headers={"User-Agent": IPAD}), Client(), Client()
    sign_up(bens, "ben")
    sign_up(ipad)
    sign_in(phone)
    sign_in(client)
    page = client.get("/accounts/").text
    assert ("Mobile Safari, iPad" in page, page.count("Sign it out")) == (True, 2)
    assert ipad.session.session_key not in page
    for session in UserSession.objects.order_by("pk")[:2]:
        end(client, session.pk)
    assert list(map(who, (ipad, phone, bens))) == [None, "Marian", "ben"]
    end(client, "others")
    assert list(map(who, (client, phone, bens))) == ["Marian", None, "ben"]


def test_one_from_before_the_list_is_on_it(client, marian):
    older = client_of(marian)
    play_as_guest(Client())
    import_module("accounts.migrations.0016_list_older_sessions").list_sessions(apps, None)
    sign_in(client)
    end(client, "others")
    assert (who(older), UserSession.objects.count()) == (None, 1)


def test_use_is_noted_once_a_day_and_an_ended_one_is_forgotten(client, later):
    sign_up(client)
    first = UserSession.objects.get().last_seen_at
    later(60)
    client.get("/help/")
    assert UserSession.objects.get().last_seen_at == first
    later(24 * 60)
    client.get("/help/")
    assert (UserSession.objects.get().last_seen_at - first).days == 1
    client.post("/accounts/logout/")
    assert not UserSession.objects.exists()
    sign_in(client)
    later(181 * 24 * 60)
    do_hourly_tasks()
    assert not UserSession.objects.exists()


def test_deleting_the_account_deletes_every_session(client, marian):
    sign_in(Client(), "marian@example.org")
    sign_in(client)
    client.post("/accounts/delete/")
    assert not Session.objects.exists()


def test_past_the_most_the_longest_unused_is_ended(monkeypatch):
    monkeypatch.setattr(devices, "MOST_SESSIONS", 2)
    clients = [Client() for _ in range(3)]
    sign_up(clients[0])
    sign_in(clients[1])
    clients[0].get("/accounts/")
    sign_in(clients[2])
    assert list(map(who, clients)) == ["Marian", None, "Marian"]
