"""The names and addresses that the site answers to, and those that it hands out."""

import socket
from ipaddress import ip_address

import httpx
import pytest
from django.core import mail
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.mail import addresses
from core.links import absolute_url, qr_code, qr_code_lines
from freecell_site import environment
from freecell_site.serving import lan
from tests.accounts.visits import sign_up
from tests.factories import client_of, make_room
from tests.servers import LOCAL, Site

LAN = "http://192.168.1.5:8000"


def status(site, host):
    return httpx.get(f"{site.url}/help/", headers={"Host": host}, **LOCAL).status_code


def is_let_in(site, host, origin):
    """With a form, and with a socket. They have to agree."""
    token = "a" * 32
    headers = {"Host": host, "Origin": origin, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    reply = httpx.post(f"{site.url}/games/new/", data={"deal": 1}, headers=headers, **LOCAL)
    line = socket.create_connection(("127.0.0.1", site.port))
    try:
        with connect(f"ws://{host}/ws/v1/boards/deal-1/", sock=line, origin=origin):
            has_socket = True
    except InvalidStatus:
        has_socket = False
    assert has_socket == (reply.status_code == 302)
    return has_socket


def test_with_lan_it_answers_to_its_own_names_and_to_each_listed_address(transactional_db):
    listed = ["http://cards.test", "http://other.test:81"]
    with Site(flags=["--lan"], FREECELL_URL=",".join(listed)) as site:
        name = socket.gethostname().lower().partition(".")[0]
        own = ["localhost", name, f"{name}.local", *map(lan.as_host, lan.own_addresses())]
        own = [f"http://{host}:{site.port}" for host in own]
        for origin in (*own, *listed):
            assert is_let_in(site, origin.removeprefix("http://"), origin), origin
        assert not is_let_in(site, "unknown.test", "http://unknown.test")
        assert not is_let_in(site, f"localhost:{site.port}", "http://localhost:1")
        assert not is_let_in(site, "cards.test", "http://unknown.test")
        assert "\n".join(qr_code_lines("http://cards.test/")) in site.output
        assert f"{own[2]}/" in site.output


def test_without_lan_it_answers_to_the_listed_addresses_alone(transactional_db):
    with Site(FREECELL_URL="http://cards.test, http://Other.test:81/") as site:
        assert "is at http://cards.test/" in site.output
        assert is_let_in(site, "cards.test", "http://cards.test")
        assert is_let_in(site, "other.test:81", "http://other.test:81")
        assert not is_let_in(site, "other.test:81", "http://other.test:82")
        assert status(site, "localhost") == 400


def test_listening_everywhere_with_no_name_says_what_is_missing(transactional_db):
    with Site(flags=["--host", "0.0.0.0"]) as site:
        assert "Add --lan for a home network, or set FREECELL_URL" in site.output
        assert (status(site, "localhost"), status(site, "192.168.1.5")) == (200, 400)


@pytest.fixture
def machine(settings, monkeypatch):
    """Its addresses, as a list to change."""
    settings.ALLOWED_HOSTS = []  # an override, which also undoes what `Lan` sets
    found = ["127.0.0.1", "169.254.0.9", "172.17.0.1", "10.8.0.2", "192.168.1.5", "fd00::5"]
    monkeypatch.setattr(lan, "own_addresses", lambda: [*map(ip_address, found)])
    monkeypatch.setattr(socket, "gethostname", lambda: "Den.home")
    return found


def test_it_follows_an_address_that_changes(db, client, settings, machine):
    def answers(host):
        return client.get("/help/", headers={"Host": host}).status_code == 200

    said = []
    network = lan.Lan(ip_address("0.0.0.0"), 8000, said.append)
    network.follow_changes()
    assert (settings.FREECELL_LAN_URL, said) == (LAN, [])
    assert all(map(answers, ["192.168.1.5", "[fd00::5]", "den", "den.home", "den.local"]))

    machine[4] = "192.168.1.77"
    network.follow_changes()
    assert (answers("192.168.1.77"), answers("192.168.1.5")) == (True, False)
    assert "open http://192.168.1.77:8000/" in said.pop()

    del machine[1:]
    network.follow_changes()
    assert "on no network" in said.pop()


@pytest.mark.parametrize(("host", "shown"), [("10.8.0.2", "10.8.0.2"), ("::", "[fd00::5]")])
def test_with_a_host_it_shows_only_an_address_that_it_listens_on(machine, host, shown):
    directions = lan.Lan(ip_address(host), 8000, print).directions()
    assert (f"open http://{shown}:8000/" in directions, LAN in directions) == (True, False)


@pytest.mark.parametrize(
    ("host", "url", "cause"),
    [
        ("127.0.0.1", None, "other devices can reach"),
        ("localhost", None, "other devices can reach"),
        (None, "https://cards.test", "secure cookies"),
    ],
)
def test_lan_is_refused_where_no_phone_could_play(settings, host, url, cause):
    settings.FREECELL_URL = url
    with pytest.raises(CommandError, match=cause):
        call_command("serve", lan=True, host=host)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("https://a.test,http://b.test", "cannot mix"),
        ("https://a.test,b.test", "not 'b.test'"),
        ("https://a.test https://b.test", "commas"),
        ("https://*.a.test", "a scheme and a host"),
        ("https://a.test:99999", "a scheme and a host"),
        ("https://me:hunter2@a.test", r"not an address with a user name\.$"),
        (",", "a scheme and a host"),
    ],
)
def test_a_list_that_cannot_work_is_refused(monkeypatch, value, cause):
    monkeypatch.setitem(environment.env.ENVIRON, "FREECELL_URL", value)
    with pytest.raises(ImproperlyConfigured, match=cause):
        environment.public_origins()


def test_an_unknown_name_is_told_the_cause_and_stays_text(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    page = client.get("/", headers={"Host": "<b>den"})
    assert (page.status_code, "/static/" in page.text) == (400, False)
    assert all(words in page.text for words in ("“&lt;b&gt;den”", "--lan", "FREECELL_URL"))
    error = client.post("/api/v1/games", headers={"Host": "den:8000"}).json()
    assert (error["code"], error["reason"]) == ("bad_request", "unknown_host")
    assert error["fields"] == {"host": "den:8000"}


def test_with_lan_on_an_unknown_name_is_neither_told_to_use_it_nor_given_the_address(
    client, settings
):
    settings.FREECELL_LAN_URL = "http://192.168.1.5:8000"
    page = client.get("/", headers={"Host": "den"}).text
    assert [words in page for words in ("FREECELL_URL", "--lan", "192.168")] == [True, False, False]
    assert client.get("/api/v1/me", headers={"Host": "den"}).json()["reason"] == "unknown_host"


@pytest.mark.parametrize(
    ("url", "lan_url", "host", "expected"),
    [
        (None, None, "localhost:8000", "http://localhost:8000"),
        (None, LAN, "localhost:8000", LAN),
        (None, LAN, "127.0.0.1:8000", LAN),
        (None, LAN, "den.local:8000", "http://den.local:8000"),
        ("http://cards.test", LAN, "den.local:8000", "http://cards.test"),
    ],
)
def test_a_link_is_one_that_another_device_can_open(rf, settings, url, lan_url, host, expected):
    settings.ALLOWED_HOSTS, settings.FREECELL_URL, settings.FREECELL_LAN_URL = ["*"], url, lan_url
    assert absolute_url(rf.get("/", headers={"Host": host}), "/a/?b") == f"{expected}/a/?b"


def test_rooms_and_mail_hand_out_that_link(ada, client, settings):
    settings.FREECELL_URL = "http://cards.test"
    path = make_room(ada).get_absolute_url()
    assert client_of(ada).get(path).context["qr_code"] == qr_code(f"http://cards.test{path}")
    addresses.replace(ada, "ada@example.org")
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    sign_up(client, email="marian@example.org")
    found = [
        ("http://cards.test/accounts/" in message.body, "testserver" in message.body)
        for message in mail.outbox
    ]
    assert found == [(True, False)] * 2
