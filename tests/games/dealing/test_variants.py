"""Variants through the site: starting, storing, playing and ranking."""

from typing import get_args

import pytest

from accounts.preferences import Preferences
from games.engine.deals import numbered_deal
from games.engine.variants import OFFERED
from games.models import Layout
from games.moderation.audit import fault_in
from games.moderation.dailies import entered_layout
from games.play.loaded import Play
from games.refusals import DailyInOtherVariant
from games.solver.answers import Difficulty
from games.solver.solving import difficulty_of
from tests.factories import casual, client_of, do, post, win
from tests.reference import variant_win
from tests.sockets import GameSocket, Socket


def test_the_preference_takes_the_offered_variants():
    assert get_args(Preferences.model_fields["variant"].annotation) == tuple(map(str, OFFERED))


@pytest.mark.parametrize("variant", OFFERED, ids=str)
def test_a_new_game_is_winnable_and_never_waits(ada, variant, no_solver):
    no_solver()
    for asked in ({}, *({"difficulty": difficulty} for difficulty in Difficulty)):
        state = post(client_of(ada), "games", {"variant": str(variant), **asked}).json()
        size = f"{len(state['columns'])}x{len(state['cells'])}"
        assert size == state["variant"] == str(variant)
        found = difficulty_of(numbered_deal(state["deal"], variant))
        assert found
        assert found == asked.get("difficulty", found)


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"variant": "5x4", "deal": 1}, "bad_variant", "6 to 10"),
        ({"variant": ""}, "bad_variant", "6 to 10"),
        ({"variant": "8x0"}, "bad_variant", "Play 8x0 by a deal's number"),
        ({"variant": "8x2", "daily": "today"}, "bad_request", "variant goes with"),
        ({"variant": "8x2", "text": "Variant: 8x3\n#1"}, "bad_import", "also given as 8x2"),
    ],
)
def test_a_variant_that_will_not_do_is_refused_with_the_cause(ada, body, code, cause):
    reply = post(client_of(ada), "games", body)
    assert (reply.status_code, reply.json()["code"]) == (400, code)
    assert cause in reply.json()["message"]


def test_the_default_is_the_standard_game_whatever_is_remembered(ada):
    ada.chosen_preferences = {"variant": "8x2"}
    ada.save()
    assert post(client_of(ada), "games").json()["variant"] == "8x4"
    assert 'name="variant" value="8x2" data-chosen' in client_of(ada).get("/").text


def test_each_variant_of_a_deal_has_its_own_par_and_leaderboards(ada, ben):
    client, plays = client_of(ada), [win(casual(ada, 1, "10x1"), 50), win(casual(ben, 1), 60)]
    for query, winners in [("?variant=10x1", ["ada"]), ("", ["ben"]), ("?variant=8x2", [])]:
        entries = client.get(f"/api/v1/leaderboards/deals/1{query}").json()["entries"]
        assert [entry["username"] for entry in entries] == winners
        assert client.get(f"/deals/1/{query}").context["leaderboards"][0].total == len(winners)
    pars = dict(Layout.objects.values_list("variant", "par"))
    assert len(set(pars.values())) == 3
    standing = client.get(f"/api/v1/games/{plays[0].game.pk}/standing").json()
    assert (standing["par"], standing["time"]) == (pars["10x1"], {"rank": 1, "total": 1})
    assert plays[0].game.leaderboard_url == "/deals/1/?variant=10x1"
    assert "Deal 1 (10x1)" in client.get("/deals/1/solution/?variant=10x1").text
    assert client.get("/deals/1/?variant=12x4").status_code == 400
    assert fault_in(plays[0].game) is None


def test_an_export_an_offline_game_and_practice_keep_the_variant(ada):
    client, (deal, line) = client_of(ada), variant_win("10x7")
    game = do(casual(ada, deal, "10x7"), *line[:20], "resign").game
    commands = [{"type": "move", "move": move, "at_ms": 1} for move in line[:20]]
    expected = client.get(f"/api/v1/games/{game.pk}").json()
    for path, body in [
        ("games", {"text": client.get(f"/api/v1/games/{game.pk}/export").text}),
        ("games", {"from_game": game.pk, "move": 20}),
        ("offline-games", {"key": "k", "deal": deal, "variant": "10x7", "commands": commands}),
    ]:
        state = post(client, path, body).json()
        assert all(state[key] == expected[key] for key in ("variant", "deal", "columns", "cells"))


def test_a_review_is_of_the_variant(ada):
    deal, line = variant_win("8x1")
    path = f"/api/v1/games/{do(casual(ada, deal, '8x1'), *line[:6], 'resign').game.pk}/review"
    while (reply := client_of(ada).get(path)).status_code == 202:
        pass
    assert reply.json()["par"] == reply.json()["positions"][0]["best"] <= len(line)


def test_the_socket_judges_hints_and_announces_in_the_variant(server, ada):
    deal, _ = variant_win("8x2")
    player = GameSocket(server, (play := casual(ada, deal, "8x2")).game)
    refused = player.do("1c")
    assert (refused["code"], refused["reason"]) == ("bad_message", "no_such_pile")
    assert player.do(player.hint()["moves"][0])["cells"].count(None) <= 2
    assert Play.load(play.game).history.moves == 1

    viewer = Socket(server, f"/ws/v1/boards/{deal}-8x2/")
    assert viewer.receive()["type"] == "listening"
    winner = GameSocket(server, casual(ada, deal, "8x2").game)
    for move in variant_win("8x2")[1]:
        winner.do(move)
    assert viewer.receive()["type"] == "changed"


def test_a_daily_cannot_be_in_another_variant(db):
    with pytest.raises(DailyInOtherVariant):
        entered_layout("Variant: 8x2\n#1", None)
