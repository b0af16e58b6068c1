import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.engine.importing import read_game
from games.models import Game
from tests.factories import casual, client_of, do, make_user, post

pytestmark = pytest.mark.django_db


def test_a_new_game_is_a_numbered_deal_up_to_a_million(ada):
    reply = post(client_of(ada), "games")
    assert reply.status_code == 201
    assert 1 <= reply.json()["deal"] <= 1_000_000
    assert reply.json()["ranked"]


def test_a_guest_may_play_a_deal_that_cannot_be_won_but_is_not_ranked(client):
    state = post(client, "games", {"deal": 11982}).json()
    assert (state["deal"], state["ranked"], state["unranked_reason"]) == (11982, False, "guest")


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"deal": 0}, 400, "bad_deal"),
        ({"deal": 2**33}, 400, "bad_deal"),
        ({"deal": "617"}, 400, "bad_request"),
        ({"deal": True}, 400, "bad_request"),
        ({"dael": 617}, 400, "bad_request"),
        ({"deal": 1, "daily": "today"}, 400, "bad_request"),
        ({"daily": "2999-01-01"}, 404, "not_found"),
        ({"daily": "2020-02-30"}, 404, "not_found"),
        ({"text": "no cards here"}, 400, "bad_import"),
        ({"text": "#1\n6a 6b"}, 400, "ambiguous_dialect"),
        ("{", 400, "bad_request"),
        ("[1]", 400, "bad_request"),
    ],
)
def test_a_bad_request_for_a_game_says_why_and_creates_nothing(ada, body, status, code):
    reply = post(client_of(ada), "games", body)
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert reply.json()["message"]
    assert not Game.objects.exists()


def test_a_write_needs_the_csrf_token_that_me_hands_out():
    client = Client(enforce_csrf_checks=True)
    assert post(client, "games", {"deal": 1}).json()["code"] == "csrf"
    assert client.get("/api/v1/me").json() == {"username": None}
    client.defaults["HTTP_X_CSRFTOKEN"] = client.cookies["csrftoken"].value
    assert post(client, "games", {"deal": 1}).status_code == 201


def test_history_holds_the_line_and_every_command(client, ada):
    play = do(casual(ada), "1a", "2b", "undo", "3b")
    history = client.get(f"/api/v1/games/{play.game.pk}/history").json()
    assert history["line"] == "1a 3b"
    assert [(entry["seq"], entry["type"], entry["played"]) for entry in history["commands"]] == [
        (1, "move", ["1a"]),
        (2, "move", ["2b"]),
        (3, "undo", []),
        (4, "move", ["3b"]),
    ]
    assert read_game(history["board"]).start == play.history.start


def test_an_export_imports_as_a_practice_game_whose_moves_count(client, ada):
    play = do(casual(ada), "6a", "6b")
    original = client.get(f"/api/v1/games/{play.game.pk}").json()
    text = client.get(f"/api/v1/games/{play.game.pk}/export").text
    state = post(client, "games", {"text": text}).json()
    assert (state["columns"], state["cells"]) == (original["columns"], original["cells"])
    assert (state["kind"], state["moves"], state["can_undo"]) == ("practice", 2, True)


@pytest.mark.parametrize("path", ["games/nosuchgame12", "games/%00/history", "nothing"])
def test_what_does_not_exist_is_a_json_404(client, path):
    reply = client.get(f"/api/v1/{path}")
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


def test_a_refused_visitor_leaves_no_session(client):
    assert post(client, "games", {"deal": 0}).status_code == 400
    assert not Session.objects.exists()


def test_the_game_of_a_player_who_opted_out_is_hidden_until_it_is_over(client):
    shy = make_user("shy", may_be_watched=False)
    play = do(casual(shy), "1a")
    path = f"/api/v1/games/{play.game.pk}/history"
    assert (client.get(path).status_code, client_of(shy).get(path).status_code) == (409, 200)
    do(play, "resign")
    assert client.get(path).status_code == 200
