"""Starting lessons, and their ticks."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.engine.boards import format_board
from games.models import Game, Layout
from modes.lessons.course import LESSONS
from modes.lessons.models import Attempt
from tests.factories import casual, client_of, do_hourly_tasks, post
from tests.modes.lessons.steps import Learner, pass_drill, ticks
from tests.profiles.test_download import download

pytestmark = pytest.mark.django_db
PASSWORD = "a long enough phrase"


def test_reading_the_pages_starts_nothing(client):
    for slug, lesson in LESSONS.items():
        assert str(lesson.goal) in client.get(f"/learn/{slug}/").text
    assert 'name="lesson" value="home"' in client.get("/learn/").text
    assert ticks(client) == []
    assert not Session.objects.exists()
    assert not Game.objects.exists()


def test_an_unknown_lesson_is_refused_by_name(client):
    page, reply = client.get("/learn/chess/"), post(client, "games", {"lesson": "chess"})
    assert (page.status_code, reply.status_code) == (404, 404)
    assert 'href="/learn/">See the lessons' in page.text
    assert reply.json()["message"] == "There is no lesson called 'chess'."


def test_a_wrong_move_stands_until_it_is_taken_back(client):
    learner = Learner(client, "runs")
    verdict = learner.do("3a", "36", "3h")
    assert (verdict["status"], verdict["undos"], verdict["seq"]) == ("wrong", 3, 3)
    assert ticks(client) == []
    assert learner.do("restart")["move"] == "36"
    assert learner.do("36", "3h")["status"] == "done"
    assert learner.do("undo")["status"] == "open"
    assert ticks(client) == ["runs"]


def test_the_overview_leads_to_the_first_lesson_without_a_tick(client):
    for slug in ("home", "home", "cells"):
        pass_drill(client, slug)
    page = client.get("/learn/").text
    assert "2 of 10 done" in page
    assert "<h2>Building down</h2>" in page
    assert re.findall(r'aria-current="step">\s*<button name="lesson" value="(.*?)"', page) == [
        "building"
    ]
    assert "<h2>Sending cards home</h2>" in Client().get("/learn/").text


def test_a_lesson_is_resumed_until_it_has_its_tick(client):
    first = Learner(client, "runs")
    first.do("36")
    again = Learner(client, "runs")
    assert again.id == first.id
    again.do("3h")
    assert Learner(client, "runs").id != first.id


def test_a_game_that_cannot_go_on_is_closed_and_replaced(client):
    given_up = Learner(client, "runs")
    assert given_up.do("resign")["status"] == "closed"
    outdated = Learner(client, "runs")
    Layout.objects.filter(game=outdated.id).update(board=format_board(LESSONS["cells"].start))
    assert outdated.do()["status"] == "closed"
    assert len({given_up.id, outdated.id, Learner(client, "runs").id}) == 3


def test_new_games_of_lessons_are_limited(client, fresh_allowances):
    for _ in range(30):
        post(client, "games", {"deal": 1})
    assert post(client, "games", {"lesson": "home"}).status_code == 429


def test_ticks_follow_a_guest_who_signs_up_and_one_who_signs_in(client):
    pass_drill(client, "home")
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    phone = Client()
    for slug in ("home", "cells"):
        pass_drill(phone, slug)
    phone.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert client.get("/api/v1/me").json()["username"] == "ada"
    assert ticks(client) == ticks(phone) == ["home", "cells"]


def test_a_guests_tick_outlasts_the_clean_up(client, set_time):
    set_time("2030-05-01 12:00")
    pass_drill(client, "home")
    Learner(client, "cells")
    set_time("2030-05-05 12:00")
    do_hourly_tasks()
    assert (ticks(client), Attempt.objects.count()) == (["home"], 1)


def test_ticks_are_private_are_downloaded_and_go_with_the_account(ada, ben):
    pass_drill(client_of(ada), "home")
    (row,) = download(ada)["lessons.jsonl"]
    assert (row["lesson"], bool(row["done_at"])) == ("home", True)
    assert ticks(client_of(ben)) == []
    assert client_of(ben).get(f"/api/v1/games/{row['game']}/lesson").status_code == 404
    assert row["game"] not in client_of(ada).get("/players/ada/").text
    ada.delete()
    assert not Attempt.objects.exists()


def test_another_game_has_no_verdict(ada):
    reply = client_of(ada).get(f"/api/v1/games/{casual(ada).game.pk}/lesson")
    assert (reply.status_code, reply.json()["message"]) == (409, "That game is not a lesson.")


def test_a_verdict_is_in_each_readers_language(db, client):
    learner = Learner(client, "cells")
    english = learner.do("21")["says"]
    path = f"/api/v1/games/{learner.id}/lesson"
    other = client.get(path, headers={"Accept-Language": "el-xa"}).json()["says"]
    assert not set(english.split()) & {word for word in other.split() if len(word) > 2}
    assert learner.do()["says"] == english
