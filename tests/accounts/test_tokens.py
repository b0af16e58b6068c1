"""Making and ending tokens, and being known by one."""

import hashlib
import re

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.test import Client
from websockets.exceptions import InvalidStatus

from accounts.access import tokens
from accounts.models import Token, User
from games.limits import NEW_GAMES
from tests.accounts.test_reset_links import ask
from tests.accounts.visits import PASSWORD, sign_in, who
from tests.factories import (
    admin_action,
    as_visitor,
    bearer,
    casual,
    client_of,
    make_user,
    post,
    program_of,
    staff_log,
    token_of,
    utc,
)
from tests.profiles.test_download import download
from tests.servers import Site
from tests.sockets import GameSocket, Player, Socket

pytestmark = pytest.mark.django_db
NEW_PASSWORD = {"password1": "eight long columns", "password2": "eight long columns"}


def status_of(secret):
    return Client(headers=bearer(secret)).get("/api/v1/me").status_code


def test_a_token_is_told_once_stored_hashed_and_revoked_by_its_owner_alone(ada, ben):
    client = client_of(ada)
    reply = post(client, "me/tokens", {"name": " My bot "})
    made = reply.json()
    assert (reply.status_code, "no-store" in reply["Cache-Control"]) == (201, True)
    secret, path = made.pop("token"), f"/api/v1/me/tokens/{made['id']}"
    assert client.get("/api/v1/me/tokens").json() == {"total": 1, "entries": [made]}
    assert made["name"] == "My bot"
    assert Token.objects.get().digest == hashlib.sha256(secret.encode()).hexdigest()
    assert secret not in str(Token.objects.values().get())
    assert who(Client(headers=bearer(secret))) == "ada"

    assert (client_of(ben).delete(path).status_code, status_of(secret)) == (404, 200)
    assert [client.delete(path).status_code for _ in range(2)] == [200, 404]
    assert status_of(secret) == 401


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "two\nlines", "nul\0", "\ud800", "\u202eab"])
def test_a_bad_name_is_refused(ada, name):
    reply = post(client_of(ada), "me/tokens", {"name": name})
    assert (reply.status_code, Token.objects.count()) == (400, 0)


@pytest.mark.parametrize("name", ["👩\u200d💻 bot", "日本\u3000語", "my\xa0bot", "می\u200cشود"])
def test_a_name_can_be_in_any_script(ada, name):
    assert post(client_of(ada), "me/tokens", {"name": name}).json()["name"] == name


def test_a_player_has_twenty_at_most(ada):
    client = client_of(ada)
    replies = [post(client, "me/tokens", {"name": "x" * 40}) for _ in range(21)]
    assert [reply.status_code for reply in replies] == [201] * 20 + [409]
    assert "Make a token" not in client.get("/accounts/tokens/").text
    assert "20 tokens at most" in client.post("/accounts/tokens/new/", {"name": "More"}).text


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("Bearer", "malformed_token"),
        ("Bearer {}x", "malformed_token"),
        ("Bearer é", "malformed_token"),
        ("Bearer{}", "malformed_token"),
        ("{}", "malformed_token"),
        ("Token {}", "malformed_token"),
        ("Bearer fct_" + "a" * 40, "unknown_token"),
    ],
)
def test_a_bad_token_never_falls_back_to_the_cookie(ada, header, reason):
    headers = {"Authorization": header.format(token_of(ada))}
    reply = client_of(ada).get("/api/v1/me", headers=headers)
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, 'Bearer error="invalid_token"')
    assert (reply.json()["code"], reply.json()["reason"]) == ("bad_token", reason)


def test_a_token_outranks_a_cookie_and_leaves_it_alone(ada, ben):
    client, headers = client_of(ben), {"Authorization": f"bearer {token_of(ada)}"}
    reply = client.post("/api/v1/games", {}, "application/json", headers=headers)
    assert (ada.games.get().pk, list(reply.cookies)) == (reply.json()["id"], [])
    assert client.get("/api/v1/me/tokens", headers=headers).status_code == 403
    assert who(client) == "ben"


def test_the_manuals_curl_needs_no_content_type(ada):
    as_curl_sends_it = ('{"deal": 617}', "application/x-www-form-urlencoded")
    assert program_of(ada).post("/api/v1/games", *as_curl_sends_it).json()["deal"] == 617


def test_a_proxys_own_authorization_is_ignored(ada):
    reply = client_of(ada).get("/api/v1/me", headers={"Authorization": "Basic YTpi"})
    assert reply.json() == {"username": "ada"}


def test_its_last_use_is_noted_once_a_minute(ada, set_time):
    program = program_of(ada)
    for now, noted in [("00:00", "00:00"), ("00:59", "00:00"), ("01:01", "01:01")]:
        set_time(f"2030-05-01 12:{now}")
        who(program)
        assert Token.objects.get().last_used_at == utc(f"2030-05-01 12:{noted}")


def test_it_spends_its_players_allowance(ada, fresh_allowances):
    NEW_GAMES.spend(as_visitor(ada), NEW_GAMES.per_player)
    assert post(program_of(ada), "games", {"deal": 1}).status_code == 429


@pytest.mark.parametrize("cause", ["change", "reset", "ban", "deletion"])
def test_what_ends_a_players_sessions_ends_their_tokens(ada, ben, root, cause):
    ada.set_password(PASSWORD)
    ada.save()
    secret, others, client = token_of(ada), token_of(ben), client_of(ada)
    if cause == "change":
        client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    elif cause == "reset":
        client.post(client.get(ask(root, ada)[0]).url, NEW_PASSWORD)
    elif cause == "ban":
        for action in ("ban", "unban"):
            admin_action(root, "accounts/user", action, ada, reason="Why not")
    else:
        client.post("/accounts/delete/", {"password": PASSWORD})
    assert (status_of(secret), status_of(others), Token.objects.count()) == (401, 200, 1)


def test_signing_in_and_out_keeps_them_even_if_the_password_gets_a_new_hash(client):
    old = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    secret = token_of(make_user("ada", password=old))
    sign_in(client, "ada")
    client.post("/accounts/logout/")
    assert (User.objects.get().password != old, status_of(secret)) == (True, 200)


def test_their_page_shows_a_new_token_once_and_revokes_it(ada, ben):
    client = client_of(ada)
    reply = client.post("/accounts/tokens/new/", {"name": "<b>Bot"})
    (secret,) = re.findall(r"fct_\w+", (page := client.get(reply.url)).text)
    assert ("no-store" in page["Cache-Control"], "<b>Bot" in page.text) == (True, False)
    assert ("Never used" in page.text, status_of(secret)) == (True, 200)
    again = client.get(reply.url).text
    assert (secret in again, "Last used" in again) == (False, True)
    assert secret not in str([session.get_decoded() for session in Session.objects.all()])
    (stranger := client_of(ben)).cookies["new_token"] = secret
    assert secret not in stranger.get("/accounts/tokens/").text

    body = {"token": Token.objects.get().pk}
    for said in ("is revoked", "revoked already"):
        assert said in client.post("/accounts/tokens/revoke/", body, follow=True).text
    assert status_of(secret) == 401


def test_staff_and_the_download_see_names_and_dates_but_no_hash(ada, root):
    secret, token = token_of(ada), Token.objects.get()
    (listed,) = download(ada)["account.json"][0]["tokens"]
    assert listed.keys() == {"name", "created_at", "last_used_at"}
    for path in ("", f"{token.pk}/change/"):
        page = client_of(root).get(f"/admin/accounts/token/{path}").text
        assert (token.name in page, token.digest in page) == (True, False)

    looker = make_user("looker", is_staff=True)
    looker.user_permissions.add(Permission.objects.get(codename="view_token"))
    for staff, status in [(looker, 200), (root, 401)]:
        admin_action(staff, "accounts/token", "revoke", token, reason="Leaked")
        assert status_of(secret) == status
    assert staff_log() == ["Revoked: Leaked"]


def open_each_socket(site, user, secret):
    game = casual(user).game
    paths = [f"games/{game.pk}", f"games/{game.pk}/watch", "inbox", "boards/1"]
    sockets = [Socket(site, f"/ws/v1/{path}/", token=secret) for path in paths]
    assert all(socket.receive() for socket in sockets)
    return sockets


def test_revoking_closes_its_sockets_and_no_others(server, ada):
    token, secret = tokens.make(as_visitor(ada), "Doomed")
    sockets = open_each_socket(server, ada, secret)
    other = GameSocket(server, casual(ada).game, token=token_of(ada))
    Player(server, ada).http.delete(f"me/tokens/{token.pk}")
    assert [socket.close_code(5) for socket in sockets] == [4401] * 4  # sooner than the sweep
    assert other.do("1a")["type"] == "state"
    with pytest.raises(InvalidStatus) as refused:
        Socket(server, "/ws/v1/inbox/", ada, token=secret)
    assert "invalid_token" in refused.value.response.headers["WWW-Authenticate"]


def test_its_sockets_close_even_if_no_message_comes(transactional_db, ada, ben, monkeypatch):
    monkeypatch.setattr("core.realtime.pubsub.publish", lambda topic, item: None)
    with Site({"accounts.access.sockets.TOKEN_CHECK.seconds": 0.1}) as site:
        sockets = [
            socket for user in (ada, ben) for socket in open_each_socket(site, user, token_of(user))
        ]
        ada.tokens.all().delete()
        User.objects.filter(pk=ben.pk).update(is_active=False)
        assert [socket.close_code() for socket in sockets] == [4401] * 8


@pytest.mark.hosted
def test_revoking_closes_its_sockets_on_another_process(server, second_server, ada):
    token, secret = tokens.make(as_visitor(ada), "Doomed")
    sockets = open_each_socket(second_server, ada, secret)
    Player(server, ada).http.delete(f"me/tokens/{token.pk}")
    assert [socket.close_code() for socket in sockets] == [4401] * 4
