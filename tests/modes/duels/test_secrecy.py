"""Neither the cards nor the rival's result can be learnt early."""

import io
import re
from zipfile import ZipFile

import pytest
from django.test import Client

from games.models import Game
from modes.duels.challenges import challenge
from tests.factories import as_visitor, client_of, do, make_finishable, make_user, post
from tests.freecell_site.test_access import ROUTES
from tests.modes.duels.steps import (
    begin,
    end,
    live_duel,
    move_back,
    play_of,
    recording_of,
    seek,
    state,
)

pytestmark = pytest.mark.django_db
SECONDS = 437.613
TELLTALES = re.compile(r"437613|437\.6|7:17")


def everything_told(client, **values):
    """The answer of every route that can be read, and the download."""
    paths = [row.split()[1] for row in ROUTES if row.startswith("GET") and "/accounts/" not in row]
    paths = [
        re.sub(r"<(\w+)>", lambda match: values.get(match[1], "1"), pattern) for pattern in paths
    ]
    answers = {path: client.get(path).content for path in paths if "/deals/" not in path}
    told = {
        path: answer.decode(errors="replace") for path, answer in answers.items()
    }  # or a picture
    archive = ZipFile(io.BytesIO(client.post("/accounts/data/").getvalue()))
    return told | {name: archive.read(name).decode() for name in archive.namelist()}


def leaks(client, duel_id, game):
    told = everything_told(client, duel_id=duel_id, game_id=game.pk, username="ada")
    first_column = game.layout.board.splitlines()[-1].strip(": ")
    return {
        path
        for path, text in told.items()
        if TELLTALES.search(text)
        or first_column in text
        or (game.pk in text and game.pk not in path)
    }


@pytest.mark.parametrize("how", ["recording", "challenge"])
def test_no_route_tells_the_time_to_beat_or_the_deal(ada, ben, how, set_time):
    set_time("2030-05-01 12:00")
    if how == "recording":
        duel_id = recording_of(ada, SECONDS)
    else:
        end(ada, duel_id := post(client_of(ada), "duels", {"rival": "ben"}).json()["id"], SECONDS)
    game, client = Game.objects.get(player=ada), client_of(ben)
    assert leaks(client, duel_id, game) == set()

    seek(ben) if how == "recording" else post(client, f"duels/{duel_id}/accept")
    assert leaks(client, duel_id, game) == set()
    assert client.get(f"/api/v1/games/{state(ben, duel_id)['game']}").status_code == 403
    begin(duel_id)
    assert leaks(client, duel_id, game) == set()

    end(ben, duel_id, None)
    assert {"/players/ada/", f"/duels/{duel_id}/"} < leaks(client, duel_id, game)


def test_a_recording_unfolds_by_the_players_own_clock(ada, ben, set_time, time_machine):
    def progress():
        return state(ben, duel_id)["rival_progress"]

    set_time("2030-05-01 12:00")
    duel_id = recording_of(ada, 100)
    seek(ben)
    time_machine.shift(200)  # waiting to look at the cards gains nothing
    unknown = {"status": "playing", "cards_home": 0, "moves": 0, "elapsed_ms": None}
    assert progress() == unknown | {"foundations": None}
    client_of(ben).get(f"/games/{state(ben, duel_id)['game']}/")
    time_machine.shift(99)
    assert progress() == unknown | {"foundations": dict.fromkeys("CDHS", 0)}
    time_machine.shift(1)
    assert (progress()["status"], progress()["elapsed_ms"]) == ("won", 100_000)
    assert (state(ben, duel_id)["rival_game"], state(ben, duel_id)["outcome"]) == (None, None)


def test_a_live_rival_who_began_sooner_unfolds_by_the_players_own_clock(
    ada, ben, set_time, time_machine
):
    set_time("2030-05-01 12:00")
    duel_id = live_duel(ada, ben)
    for user, seconds in [(ada, 3), (ben, 10)]:
        time_machine.shift(seconds)
        client_of(user).get(f"/games/{state(user, duel_id)['game']}/")
    time_machine.shift(50)
    end(ada, duel_id, 60)
    assert state(ben, duel_id)["rival_progress"]["status"] == "playing"
    time_machine.shift(5)
    end(ben, duel_id, 55)
    assert [state(user, duel_id)["outcome"] for user in (ada, ben)] == ["lost", "won"]


def test_a_bots_game_opens_once_the_players_own_is_over(ada):
    client = client_of(ada)
    duel_id = post(client, "duels", {"bot": "otter"}).json()["id"]
    replay = f"/games/{Game.objects.get(bot_name='Otter bot').pk}/replay/"
    play = play_of(ada, duel_id)
    assert client.get(replay).status_code == 403
    do(play, "resign")
    page = client.get(replay).text
    assert "Otter bot" in page
    assert "guest" not in page.lower()


def test_a_live_rivals_cards_open_only_to_one_who_is_done(ada, ben):
    duel_id = live_duel(ada, ben)
    path = f"/api/v1/games/{do(play_of(ben, duel_id), '1a').game.pk}"
    assert state(ada, duel_id)["rival_progress"]["moves"] == 1
    assert client_of(ada).get(path).json()["code"] == "spoiler"
    end(ada, duel_id, None)
    assert [viewer.get(path).status_code for viewer in (client_of(ada), Client())] == [200, 403]
    assert Client().get(f"/duels/{duel_id}/").status_code == 404
    end(ben, duel_id, None)
    assert [Client().get(address).status_code for address in (path, f"/duels/{duel_id}/")] == [
        200,
        200,
    ]


def test_its_deal_cannot_be_imported_while_it_is_played_or_by_its_player_while_it_waits(ada, ben):
    def imports(user):
        return post(client_of(user), "games", {"text": board}).status_code

    recording_of(ada)
    board, outsider = Game.objects.get(player=ada).layout.board, make_user("cy")
    assert imports(ada) == 403
    duel_id = seek(ben)
    assert [imports(user) for user in (ben, outsider)] == [403, 403]
    end(ben, duel_id, None)
    assert [imports(user) for user in (ada, ben, outsider)] == [201] * 3


def test_a_rivals_foundations_are_told_only_to_one_who_has_seen_the_cards(ada, ben):
    play = make_finishable(play_of(ada, duel_id := live_duel(ada, ben)))
    move_back(duel_id, seconds=600)
    assert state(ben, duel_id)["rival_progress"]["foundations"] is None
    client_of(ben).get(f"/games/{state(ben, duel_id)['game']}/")
    home = dict(zip("CDHS", play.history.position.foundations, strict=True))
    assert state(ben, duel_id)["rival_progress"]["foundations"] == home


def test_a_challenged_player_learns_nothing_of_the_attempt_before_accepting(ada, ben):
    end(ada, duel_id := challenge(as_visitor(ada), "ben").id, 60)
    assert state(ben, duel_id)["rival_progress"] is None
    for path in (f"/duels/{duel_id}/", f"/duels/{duel_id}/result/"):
        assert not re.search('class="score"|crowned', client_of(ben).get(path).text)
