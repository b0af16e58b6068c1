"""A session lasts while it is used, under a name of this site's own, and its pages are private."""

import datetime as dt

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from websockets.sync.client import connect

from tests.accounts.visits import who
from tests.factories import SESSION_COOKIE, casual, client_of, post, program_of, session_key
from tests.servers import freecell

pytestmark = pytest.mark.django_db


def test_a_guest_who_keeps_coming_keeps_their_games(client, time_machine):
    table = f"/games/{post(client, 'games', {'deal': 1}).json()['id']}/"
    assert SESSION_COOKIE not in client.get("/").cookies
    for _ in range(4):
        time_machine.move_to(timezone.now() + dt.timedelta(days=100))
        cookie = client.get("/").cookies[SESSION_COOKIE]
        assert (cookie["max-age"], cookie["httponly"]) == (180 * 24 * 3600, True)
        assert SESSION_COOKIE not in client.get("/").cookies
    assert client.get(table).status_code == 200


def test_another_django_site_on_the_host_neither_wipes_a_guest_nor_is_wiped(client):
    table = f"/games/{post(client, 'games', {'deal': 1}).json()['id']}/"
    client.cookies["sessionid"] = "x" * 32
    assert client.get(table).status_code == 200
    stranger = Client(headers={"Cookie": f"sessionid={'x' * 32}"})
    assert "sessionid" not in stranger.get("/").cookies


def test_another_freecell_site_has_another_cookie(tmp_path):
    script = "from django.conf import settings; print(settings.SESSION_COOKIE_NAME)"
    done = freecell("shell", "--no-imports", "-c", script, FREECELL_DATA_DIR=tmp_path)
    assert done.stdout.startswith("freecell_")
    assert done.stdout.strip() != SESSION_COOKIE


def test_a_session_under_the_old_name_moves_to_the_new_one_and_ends_on_signing_out(client, ada):
    client.cookies["sessionid"] = key = session_key(ada)
    assert "ada" in client.get("/").text
    assert client.cookies[SESSION_COOKIE].value == key
    client.post("/accounts/logout/")
    assert (who(client), Session.objects.count()) == (None, 0)


def test_a_table_that_stayed_open_reconnects_with_the_old_name(server, ada):
    address = f"{server.url.replace('http', 'ws')}/ws/v1/games/{casual(ada).game.pk}/"
    cookie = {"Cookie": f"sessionid={session_key(ada)}"}
    with connect(address, origin=server.url, additional_headers=cookie, proxy=None) as table:
        assert '"status":"playing"' in table.recv()


@pytest.mark.parametrize("name", [SESSION_COOKIE, "sessionid"], ids=["own", "old"])
def test_a_nul_in_the_cookie_is_no_session(name):
    assert who(Client(headers={"Cookie": f'{name}="{"x" * 28}\\000abc"'})) is None


@pytest.mark.parametrize(
    "path",
    ["/", "/accounts/email/", "/help/", "/deals/1/", "/players/ada/", "/missing/", "/api/v1/me"],
)
def test_a_signed_in_answer_is_kept_by_nobody(ada, path):
    assert {"private", "no-store"} <= set(client_of(ada).get(path)["Cache-Control"].split(", "))


def test_so_is_a_tokens(ada):
    assert "no-store" in program_of(ada).get("/api/v1/me/inbox")["Cache-Control"]
