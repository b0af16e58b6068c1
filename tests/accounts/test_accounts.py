import re

import pytest
from django.db import IntegrityError
from django.test import Client

from accounts.models import User
from games.models import Game, Result
from games.play.loaded import Play
from tests.factories import client_of, post, win

pytestmark = pytest.mark.django_db

PASSWORD = "four free cells"


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def sign_up(client, name="Marian", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def sign_in(client, name="Marian", password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def who(client):
    return client.get("/api/v1/me").json()["username"]


def test_a_player_signs_up_without_email_signs_out_and_signs_in_in_any_case(client):
    sign_up(client)
    assert who(client) == "Marian"
    client.post("/accounts/logout/")
    assert who(client) is None
    sign_in(client, "MARIAN")
    assert who(client) == "Marian"


def test_a_name_is_taken_whatever_its_case(client, ada):
    assert "That name is taken." in sign_up(client, "ADA").text
    with pytest.raises(IntegrityError):
        User.objects.create(username="Ada")


@pytest.mark.parametrize("name", ["a", "<b>x</b>", "two words", "Demo-ann", "x" * 31, "аda"])  # noqa: RUF001
def test_a_name_that_is_not_allowed_creates_no_account(client, name):
    assert "errorlist" in sign_up(client, name).text
    assert not User.objects.exists()


def test_a_password_is_changed(client):
    sign_up(client)
    new = {"password1": "eight tall columns", "password2": "eight tall columns"}
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert User.objects.get().check_password("eight tall columns")


def test_a_forgotten_password_is_reset_by_email(client, mailoutbox):
    sign_up(Client(), email="marian@example.org")
    client.post("/accounts/password/reset/", {"email": "marian@example.org"})
    link = re.search(r"http://testserver(\S+)", mailoutbox[-1].body)[1]
    new = {"password1": "eight tall columns", "password2": "eight tall columns"}
    client.post(client.get(link).url, new)
    sign_in(client, password="eight tall columns")
    assert who(client) == "Marian"


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guest_keeps_their_games_unranked_on_signing_up_or_in(client, has_account):
    post(client, "games", {"deal": 1})
    win(Play.load(Game.objects.get()))
    unfinished = post(client, "games", {"deal": 2}).json()["id"]
    if has_account:
        sign_up(Client())
    (sign_in if has_account else sign_up)(client)

    assert User.objects.get().games.count() == 2
    assert (Result.objects.get().player.username, Result.objects.get().on_boards) == (
        "Marian",
        False,
    )
    assert client.get(f"/games/{unfinished}/").status_code == 200


def test_preferences_are_changed_one_at_a_time(ada, client):
    def patch(client, **changes):
        return client.patch("/api/v1/me/preferences", changes, content_type="application/json")

    patch(client_of(ada), sound=True)
    stored = patch(client_of(ada), autoplay=False).json()
    assert (stored["sound"], stored["autoplay"]) == (True, False)
    assert patch(client_of(ada), theme="plaid").status_code == 400
    assert patch(client, sound=True).status_code == 401


def test_a_site_without_a_mail_server_does_not_claim_to_send_mail(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "not set up to send mail" in client.get("/accounts/password/reset/").text
    sign_up(client, email="marian@example.org")
    assert "email sent" not in client.get("/").text
