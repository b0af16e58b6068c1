import html
import re
from unicodedata import normalize

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import IntegrityError
from django.test import Client

from accounts.models import User
from games.models import Game, Result
from games.play.loaded import Play
from tests.accounts.visits import PASSWORD, sign_in, sign_up, who
from tests.factories import client_of, make_room, post, win

pytestmark = pytest.mark.django_db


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


@pytest.mark.parametrize(
    ("stored", "kept"),
    [
        (
            '{"autoplay": false, "sound": false, "theme": "dark"}',
            {"autoplay": False, "theme": "dark"},
        ),
        ('{"theme": "plaid"}', {}),
        ("[", {}),
    ],
)
def test_signing_up_keeps_what_a_guest_chose_and_survives_anything_else(client, stored, kept):
    sign_up(client, preferences=stored)
    assert User.objects.get().chosen_preferences == kept


def header_link(page, label):
    return html.unescape(re.search(f'<a href="([^"]+)"[^>]*>{label}</a>', page.text)[1])


@pytest.mark.parametrize("path", ["/deals/1/?page=2&following=1", "/races/{}/"])
def test_signing_up_or_in_from_the_header_leads_back_to_the_page(client, ada, path):
    path = path.format(make_room(ada).pk)
    sign_in_page = client.get(header_link(client.get(path), "Sign in"))
    body = {"username": "Marian", "login": "Marian", "password1": PASSWORD, "password": PASSWORD}
    assert client.post(header_link(sign_in_page, "Sign up"), body).url == path
    other = Client()
    assert other.post(header_link(other.get(path), "Sign in"), body).url == path


@pytest.mark.parametrize("made", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
@pytest.mark.parametrize("is_stored_as_typed", [False, True])
def test_a_password_opens_however_its_accents_are_written(client, made, typed, is_stored_as_typed):
    password = "crème brûlée"
    sign_up(Client(), password1=normalize(made, password))
    if is_stored_as_typed:
        stored = PBKDF2PasswordHasher().encode(normalize(made, password), "s" * 22, 100)
        User.objects.update(password=stored)
    sign_in(client, password="creme brulee")
    assert who(client) is None
    sign_in(client, password=normalize(typed, password))
    assert who(client) == "Marian"
