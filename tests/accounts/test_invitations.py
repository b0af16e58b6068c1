import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.signals import user_logged_in
from django.test import Client
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.signing_in import invitations
from core.refusals import NotFound
from tests.accounts.visits import PASSWORD, sign_in, sign_up, who
from tests.factories import SESSION_COOKIE, admin_action, casual, client_of, make_daily
from tests.servers import Site
from tests.sockets import Player

ENDINGS = {
    "used up": {"times_used": 1},
    "expired": {"expires_at": timezone.now() - dt.timedelta(seconds=1)},
    "withdrawn": {"is_withdrawn": True},
}


class PartyOver(NotFound):
    wording = "The party is over."


@pytest.fixture(autouse=True)
def by_invitation(settings):
    settings.FREECELL_SIGN_UP = "invite"


@pytest.fixture
def invitation(db):
    return Invitation.objects.create()


@pytest.fixture
def party(db, rf, monkeypatch):
    """Another app's kind of invitation, which it takes when its holder signs in."""

    class Party:
        is_on, arrivals = True, []

        def check(self, key):
            if not self.is_on:
                raise PartyOver

        def invite(self, client):
            request = rf.get("/")
            request.user = client.get("/api/v1/me").wsgi_request.user
            request.session = client.session
            invitations.hold(request, "party", "key")
            request.session.save()
            client.cookies[SESSION_COOKIE] = request.session.session_key

        def welcome(self, request, user, **kwargs):
            if hasattr(request, "session") and (key := invitations.take(request, "party")):
                self.arrivals.append((user.username, key, invitations.take(request, "party")))

    party = Party()
    monkeypatch.setattr(invitations, "_checks", dict(invitations._checks))
    invitations.register("party", party.check)
    user_logged_in.connect(party.welcome)
    yield party
    user_logged_in.disconnect(party.welcome)


def test_nobody_signs_up_uninvited(db, client):
    for reply in (client.get("/accounts/signup/"), sign_up(client)):
        assert (reply.status_code, "are by invitation" in reply.text) == (403, True)
    assert not User.objects.exists()


def test_an_invitation_makes_as_many_accounts_as_it_has_uses(db):
    invitation, clients = Invitation.objects.create(uses=2), [Client() for _ in range(3)]
    for client in clients:
        assert "password1" in client.get(invitation.path, follow=True).text
    assert sign_up(clients[0], "x").status_code == 200  # a mistake uses nothing up
    for number, client in enumerate(clients):
        reply = sign_up(client, f"friend{number}")
    assert [*map(who, clients)] == ["friend0", "friend1", None]
    assert "used up" in reply.text


@pytest.mark.parametrize("cause", ENDINGS)
def test_an_invitation_that_has_ended_says_why(client, invitation, cause):
    client.get(invitation.path)
    Invitation.objects.update(**ENDINGS[cause])
    replies = [Client().get(invitation.path), client.get("/accounts/signup/"), sign_up(client)]
    assert [(reply.status_code, cause in reply.text) for reply in replies] == [
        (410, True),
        (403, True),
        (403, True),
    ]
    assert not User.objects.exists()


@pytest.mark.parametrize("key", ["a" * 12, "short", "%00", "é" * 12])
def test_a_wrong_link_says_so(db, client, key):
    reply = client.get(f"/accounts/invitation/{key}/")
    assert (reply.status_code, "no such invitation" in reply.text) == (404, True)


def test_a_member_who_opens_one_leaves_it_unused(ada, invitation):
    assert "you have one already" in client_of(ada).get(invitation.path, follow=True).text
    assert Invitation.objects.get().times_used == 0


def test_on_an_open_site_a_dead_invitation_stops_nobody(settings, invitation, party):
    settings.FREECELL_SIGN_UP = "open"
    first, second, third = clients = [Client() for _ in range(3)]
    first.get(invitation.path)
    second.get(invitation.path)
    party.invite(third)
    party.is_on = False
    for number, client in enumerate(clients):
        sign_up(client, f"friend{number}")
    assert (all(map(who, clients)), Invitation.objects.get().times_used) == (True, 1)


def test_another_kind_admits_while_it_lasts_and_is_taken_once(client, party, invitation):
    client.get(invitation.path)
    party.invite(client)
    party.is_on = False
    assert "The party is over." in sign_up(client).text
    party.is_on = True
    sign_up(client)
    party.invite(returning := Client())
    sign_in(returning)
    assert party.arrivals == [("Marian", "key", None)] * 2
    assert Invitation.objects.get().times_used == 0


def test_it_outlasts_a_session_that_is_left_from_a_deleted_account(ada, party):
    client = client_of(ada)
    ada.delete()
    party.invite(client)
    sign_up(client)
    assert party.arrivals == [("Marian", "key", None)]


def test_one_use_admits_one_of_several_who_sign_up_at_once(transactional_db):
    invitation = Invitation.objects.create()
    slow_enough_to_overlap = {"accounts.signing_in.hashers.NormalisingHasher.iterations": 1_000_000}
    with Site(slow_enough_to_overlap, FREECELL_SIGN_UP="invite") as site:
        visitors = [Player(site).http for _ in range(3)]
        for http in visitors:
            http.get(site.url + invitation.path)

        def send(number):
            http, form = visitors[number], {"username": f"friend{number}", "password1": PASSWORD}
            return http.post(f"{site.url}/accounts/signup/", data=form)

        with ThreadPoolExecutor(3) as threads:
            replies = list(threads.map(send, range(3)))
    assert sorted((reply.status_code, "used up" in reply.text) for reply in replies) == [
        (302, False),
        (403, True),
        (403, True),
    ]
    assert (User.objects.count(), Invitation.objects.get().times_used) == (1, 1)


def test_only_the_invited_are_offered_the_sign_up_page(client, invitation, ada):
    make_daily()
    table = client.post("/games/new/", {"deal": casual(ada).game.layout.number}).url
    pages = [table, "/", "/daily/", "/duels/", "/streak/", "/accounts/login/"]
    for path in pages:
        text = client.get(path).text
        assert ("/accounts/signup/" in text, "by invitation" in text) == (False, True), path
    client.get(invitation.path)
    for path in pages:
        assert "/accounts/signup/" in client.get(path).text, path


def test_staff_make_one_see_its_link_and_withdraw_it(root, settings):
    settings.FREECELL_URL = "http://cards.home"
    staff, add = client_of(root), "/admin/accounts/invitation/add/"
    form = {"note": "Gran", "uses": 1, "expires_at_0": "2999-01-01", "expires_at_1": "12:00"}
    assert "has passed" in staff.post(add, form | {"expires_at_0": "2001-01-01"}).text
    assert "greater than or equal to 1" in staff.post(add, form | {"uses": 0}).text
    page = staff.post(add, form, follow=True).text
    invitation = Invitation.objects.get()
    assert (f"http://cards.home{invitation.path}" in page, "A QR code" in page) == (True, True)

    admin_action(root, "accounts/invitation", "withdraw", invitation)
    assert "withdrawn" in Client().get(invitation.path).text
    assert LogEntry.objects.count() == 2
    assert invitation.key not in str(list(LogEntry.objects.values()))
