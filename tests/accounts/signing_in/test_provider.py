"""Signing in through OpenID Connect, with a provider that works and with ones that do not."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.models import Invitation, User
from freecell_site import environment
from modes.clubs.joining import path_that_joins
from tests.accounts.provider import provider_settings, running_provider
from tests.accounts.visits import play_as_guest, sign_in, who
from tests.modes.clubs.steps import make_club
from tests.servers import LOCAL, free_port

LEAVE, SIGN_UP = "/accounts/oidc/provider/login/", "/accounts/signup/provider/"
FAILED = "The Library is not answering as it should"


@pytest.fixture(scope="module")
def url():
    with running_provider() as url:
        yield url


@pytest.fixture
def use(settings, monkeypatch):
    def use(url, **changes):
        for name, value in (provider_settings(url) | changes).items():
            monkeypatch.setitem(environment.env.ENVIRON, name, value)
        settings.SOCIALACCOUNT_PROVIDERS = {
            "openid_connect": {"APPS": environment.oidc_providers()}
        }

    return use


@pytest.fixture(autouse=True)
def the_library(use, url, db):
    use(url)


def way_back(client, answer, **fields):
    """Goes to the provider, answers its form, and returns the address that it leads back to."""
    address = client.post(LEAVE, fields)["Refresh"].removeprefix("0; url=")
    return httpx.post(address, data=answer, **LOCAL).headers["Location"]


def visit(client, person="reader-1", **fields):
    return client.get(way_back(client, {"sub": person}, **fields), follow=True)


def join(client, name="Reader", person="reader-1", **fields):
    visit(client, person, **fields)
    return client.post(SIGN_UP, {"username": name})


def test_it_signs_up_and_in_brings_a_guests_games_and_keeps_no_profile(client, url):
    claims = {"name": "Real Name", "preferred_username": "realname", "email": "r@example.org"}
    httpx.put(f"{url}/users/reader-9", json=claims, **LOCAL)
    first = play_as_guest(client)
    form = visit(client, "reader-9", next="/map/").text
    assert ("r@example.org" in form, "realname" in form, User.objects.count()) == (True, False, 0)
    waiting = client.session["socialaccount_sociallogin"]
    assert ("token" in waiting, waiting["state"]["id_token"]) == (False, None)
    assert client.post(SIGN_UP, {"username": "Reader"}).url == "/map/"
    second = play_as_guest(other := Client())
    visit(other, "reader-9")
    user = User.objects.get()
    assert (first.get().player, second.get().player, user.email) == (user, user, "")
    assert (SocialAccount.objects.get().extra_data, user.emailaddress_set.count()) == ({}, 0)


def test_an_address_takes_over_nothing_and_is_not_taken_on_trust(client, marian, url):
    for person, email in [("thief", "marian@example.org"), ("squatter", "ben@example.org")]:
        httpx.put(f"{url}/users/{person}", json={"email": email, "email_verified": True}, **LOCAL)
    visit(client, "thief")
    refused = client.post(SIGN_UP, {"username": "thief", "email": "marian@example.org"})
    assert ("Another account has confirmed" in refused.text, who(client)) == (True, None)
    visit(client, "squatter")
    client.post(SIGN_UP, {"username": "squatter", "email": "ben@example.org"})
    assert not User.objects.get(username="squatter").emailaddress_set.get().verified


def test_another_providers_person_of_the_same_name_is_somebody_else(client, use):
    join(Client())
    with running_provider() as another:
        use(another)
        assert ("Choose a name" in visit(client).text, who(client)) == (True, None)


def test_a_new_account_needs_an_invitation_and_an_old_one_does_not(client, settings):
    settings.FREECELL_SIGN_UP = "invite"
    assert "You need an invitation" in visit(client).text
    assert client.post(SIGN_UP, {"username": "Reader"}).status_code == 403
    client.get(Invitation.objects.create().path)
    join(client)
    visit(other := Client())
    assert (who(client), who(other), Invitation.objects.get().times_used) == ("Reader", "Reader", 1)


def test_a_clubs_link_admits_and_joins(client, settings, ada):
    settings.FREECELL_SIGN_UP = "invite"
    club = make_club(ada)
    client.get(onward := path_that_joins(club.invitation.key))
    join(client, next=onward)
    assert club.memberships.filter(player__username="Reader").exists()


def test_a_wrong_reused_cancelled_or_someone_elses_return_says_so(client):
    join(Client())
    back = way_back(first := Client(), {"sub": "reader-1"})
    assert "begun in another browser" in client.get(back, follow=True).text
    first.get(back)
    own = way_back(client, {"sub": "ben"}, next="/map/")
    with_used_code = f"{back.partition('&')[0]}&{own.partition('&')[2]}"
    refused = client.get(with_used_code, follow=True)
    assert (FAILED in refused.text, 'value="/map/"' in refused.text) == (True, True)
    stopped = client.get(way_back(client, {"action": "deny"}), follow=True)
    assert "You stopped at The Library" in stopped.text
    assert (who(first), who(client)) == ("Reader", None)


def test_a_late_return_says_so(client, later):
    back = way_back(client, {"sub": "reader-1"})
    later(60)
    assert "too old" in client.get(back, follow=True).text


def test_its_account_confirms_there_and_deletes_itself(client, later):
    join(Client(), "ben", "reader-2")
    join(client)
    later()
    assert "Continue with The Library" in client.get("/accounts/delete/", follow=True).text
    confirming = {"process": "redirect", "next": "/accounts/delete/"}
    for somebody_else in ("reader-2", "reader-3"):
        assert "not the one that is connected" in visit(client, somebody_else, **confirming).text
        assert client.get("/accounts/delete/").status_code == 302
    assert "Delete my account for good" in visit(client, **confirming).text
    client.post("/accounts/delete/")
    assert User.objects.get().username == "ben"


def test_a_player_connects_one_with_proof_and_disconnects_it_unless_it_is_their_last(
    client, marian, later
):
    join(reader := Client())
    assert reader.post("/accounts/oidc/disconnect/").status_code == 409
    sign_in(client)
    assert "connected to another player" in visit(client, process="connect").text
    assert "can now sign you in" in visit(client, "reader-2", process="connect").text
    assert "Disconnect that one first" in visit(client, "reader-3", process="connect").text
    visit(other := Client(), "reader-2")
    client.post("/accounts/oidc/disconnect/")
    assert (who(other), SocialAccount.objects.get().user.username) == ("Marian", "Reader")
    later()
    assert client.post(LEAVE, {"process": "connect"}).url.startswith("/accounts/reauthenticate/")


@pytest.mark.parametrize(
    "body", [b"<html>", b"[]", b"{}", b'{"token_endpoint": "", "authorization_endpoint": "js:x"}']
)
def test_a_provider_that_answers_wrongly_gets_a_sentence(client, use, body):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request).start()
        use(f"http://127.0.0.1:{server.server_port}")
        assert FAILED in client.post(LEAVE, follow=True).text


def test_so_does_one_that_is_down_on_the_way_there_or_back(client, use):
    back = way_back(client, {"sub": "reader-1"})
    use(f"http://127.0.0.1:{free_port()}")
    assert FAILED in client.get(back, follow=True).text
    assert FAILED in client.post(LEAVE, follow=True).text


def test_only_a_few_wait_for_one_that_is_silent(use, transactional_db):
    with ThreadPoolExecutor(6) as pool, socket.create_server(("127.0.0.1", 0)) as silent:
        use(f"http://127.0.0.1:{silent.getsockname()[1]}")
        tries = [pool.submit(Client().post, LEAVE, follow=True) for _ in range(6)]
        finished = as_completed(tries)
        next(finished), next(finished)
        assert sum(attempt.done() for attempt in tries) == 2
    assert all(FAILED in attempt.result().text for attempt in tries)


def test_without_one_nothing_is_offered(client, settings):
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": []}}
    assert "Continue with" not in client.get("/accounts/login/").text
    assert client.post(LEAVE).status_code == 404


@pytest.mark.parametrize(
    "wrong", [{"FREECELL_OIDC_URL": "http://example.org"}, {"FREECELL_OIDC_CLIENT_ID": ""}]
)
def test_a_wrong_setting_is_named(use, url, wrong):
    with pytest.raises(ImproperlyConfigured, match=next(iter(wrong))):
        use(url, **wrong)
