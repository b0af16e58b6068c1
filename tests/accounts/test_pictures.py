"""Choosing a picture, and where and when it shows."""

import gzip
import re

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from accounts import pictures, relations
from accounts.models import Picture, User
from tests.factories import admin_action, attempt, client_of, make_daily, make_user, win
from tests.modes.duels.steps import live_duel, play_of
from tests.profiles.test_download import download

pytestmark = pytest.mark.django_db


def choose(user, picture):
    return client_of(user).post("/accounts/picture/", {"picture": picture}, follow=True)


def faces(page):
    return re.findall(r'<i class="avatar[^>]*><img src="/static/img/pictures/(\w+)', page.text)


def test_every_picture_is_drawn():
    assert all(finders.find(f"img/pictures/{picture}.svg") for picture in Picture)


def test_a_picture_is_chosen_published_and_given_up_again(client, ada):
    def published():
        player = client.get("/api/v1/players/ada").json()
        ada.refresh_from_db()
        return player["picture"], player["picture_url"], download(ada)["account.json"][0]["picture"]

    pressed = r'value="(\w*)"[^>]*aria-pressed="true"'
    page = choose(ada, "owl")
    assert (set(faces(page)), re.findall(pressed, page.text)) == ({"owl"}, ["owl"])
    assert published() == ("owl", "/static/img/pictures/owl.svg", "owl")
    page = choose(ada, "")
    assert (faces(page), re.findall(pressed, page.text)) == ([], [""])
    assert published() == (None, None, "")


@pytest.mark.parametrize("body", [{}, {"picture": "fox"}, {"picture": "../icon"}])
def test_a_wrong_value_is_refused_and_changes_nothing(ada, body):
    choose(ada, "owl")
    reply = client_of(ada).post("/accounts/picture/", body)
    assert (reply.status_code, "no such picture" in reply.text) == (400, True)
    assert User.objects.get().picture == "owl"


def test_a_change_shows_in_rows_that_are_cached(client, ada):
    win(attempt(ada, make_daily()))
    for picture in ("owl", "cat"):
        choose(ada, picture)
        assert set(faces(page := client.get("/daily/"))) == {picture}
    assert "picture of" not in page.text


def test_a_compressed_page_shows_pictures_too(ada, ben):
    choose(ben, "owl")
    table = play_of(ada, live_duel(ada, ben)).game.get_absolute_url()
    page = client_of(ada).get(table, headers={"Accept-Encoding": "gzip"})
    assert b"img/pictures/owl" in gzip.decompress(page.content)


def test_a_change_in_another_process_shows_to_its_owner_at_once(ada, ben, set_time):
    set_time("2030-05-01 12:00")
    own, other = client_of(ada), client_of(ben)
    other.get("/players/ada/")
    User.objects.filter(pk=ada.pk).update(picture="owl")  # this process hears nothing of it
    assert [faces(viewer.get("/players/ada/")) for viewer in (own, other)] == [["owl"] * 2, []]
    set_time(f"2030-05-01 12:{pictures.KEPT_SECONDS // 60 + 1:02}")
    assert faces(other.get("/players/ada/")) == ["owl"]


def test_a_pages_pictures_take_one_query_and_then_none(client, set_time):
    set_time("2030-05-01 12:00")
    for number, picture in enumerate(("cat", "", "dog")):
        make_user(f"player{number}", picture=picture)
    counts = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            assert faces(client.get("/players/?q=player")) == ["cat", "dog"]
        counts.append(sum('AS "picture"' in query["sql"] for query in queries))
    assert counts == [1, 0]


@pytest.mark.parametrize("fate", ["ban", "deletion"])
def test_a_player_who_has_gone_shows_none(ada, root, fate):
    relations.follow(ben := make_user("ben", picture="owl"), ada)
    client = client_of(ada)
    assert faces(client.get("/inbox/")) == ["owl"]
    if fate == "ban":
        admin_action(root, "accounts/user", "ban", ben, reason="Spite")
    else:
        ben.delete()
    assert faces(client.get("/inbox/")) == []


@pytest.mark.parametrize("tag", ['avatar "A guest"', 'avatar "x--><b>"', 'chip "ada"'])
def test_what_is_not_a_player_leaves_no_slot(tag):
    assert Template(f"{{% load players %}}{{% {tag} %}}").render(Context()).endswith('"></i>')
