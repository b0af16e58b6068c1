"""A contest's clock does not run while the server keeps its player from the cards."""

import io
from zipfile import ZipFile

import pytest

from games.models import Game
from games.play.loaded import Play
from tests.factories import attempt, client_of, do, make_daily, make_race, post, win
from tests.modes.clubs.steps import begin, make_event

DOORS = ["/games/{}/", "/games/{}/replay/", "/games/{}/watch/"]
DOORS += [f"/api/v1/games/{{}}{part}" for part in ("", "/history", "/export")]


def clock(client, game):
    return client.get(f"/api/v1/games/{game.pk}").json()["elapsed_ms"]


@pytest.fixture
def game(ada, set_time):
    set_time("2030-05-01 12:00:00")
    make_daily()
    client_of(ada).post("/games/new/", {"daily": "today"})
    set_time("2030-05-01 12:00:03")
    return Game.objects.get()


@pytest.mark.parametrize("door", DOORS)
def test_a_daily_begins_at_whichever_first_shows_its_cards(game, ada, set_time, door):
    assert client_of(ada).get(door.format(game.pk)).status_code == 200
    set_time("2030-05-01 12:00:10")
    assert clock(client_of(ada), game) == 7000


def test_resuming_it_through_the_api_starts_its_clock(game, ada, set_time):
    assert post(client_of(ada), "games", {"daily": "today"}).json()["elapsed_ms"] == 0
    set_time("2030-05-01 12:00:10")
    assert clock(client_of(ada), game) == 7000


def test_nothing_else_shows_the_cards_or_starts_it(game, ada, ben, set_time):
    do(attempt(ben, game.daily), "resign")
    assert client_of(ben).get(f"/games/{game.pk}/watch/").status_code == 200
    assert client_of(ben).get("/live/").context["games"] == []
    assert "starts when you see the cards" in client_of(ada).get("/daily/").text
    archive = ZipFile(io.BytesIO(client_of(ada).post("/accounts/data/").getvalue()))
    assert archive.read("games.jsonl") == b""
    set_time("2030-05-01 12:00:10")
    assert clock(client_of(ada), game) == 0


@pytest.fixture
def race(ada, ben, set_time):
    """Ada's and Ben's games in a race that starts at 12:00:05."""
    set_time("2030-05-01 12:00:00")
    return [play.game for play in make_race(ada, ben)[1]]


@pytest.mark.parametrize(("queued_seconds", "on_the_clock"), [(0, 8000), (6, 2000), (14, 0)])
def test_a_race_begins_at_the_first_look_and_the_others_get_back_their_wait(
    race, ada, ben, set_time, queued_seconds, on_the_clock
):
    set_time("2030-05-01 12:00:15")
    assert clock(client_of(ada), race[0]) == 0
    (client := client_of(ben)).defaults["asgi.scope"] = {"queued_seconds": queued_seconds}
    for second, expected in [(23, on_the_clock), (28, on_the_clock + 5000)]:
        set_time(f"2030-05-01 12:00:{second}")
        assert clock(client, race[1]) == expected


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("last_racer", ["comes", "stays away"])
def test_onlookers_wait_until_no_clock_can_start_later(
    race, ada, ben, client, set_time, door, last_racer
):
    set_time("2030-05-01 12:00:06")
    clock(client_of(ada), race[0])
    assert {client.get(door.format(game.pk)).status_code for game in race} == {403}
    if last_racer == "comes":
        clock(client_of(ben), race[1])
    else:
        set_time("2030-05-01 12:00:35")
    assert client.get(door.format(race[1].pk), follow=True).status_code == 200
    set_time("2030-05-01 12:00:45")
    (late := client_of(ben)).defaults["asgi.scope"] = {"queued_seconds": 100}
    assert clock(late, race[1]) >= 10_000


def test_a_place_may_change_while_a_racer_who_began_later_has_time_left(race, ada, ben, set_time):
    set_time("2030-05-01 12:00:05")
    clock(client_of(ada), race[0])
    set_time("2030-05-01 12:00:13")
    (client := client_of(ben)).defaults["asgi.scope"] = {"queued_seconds": 8}
    clock(client, race[1])
    set_time("2030-05-01 12:01:05")
    win(Play.load(Game.objects.get(player=ada)))
    for second, may_change in [(12, True), (14, False)]:
        set_time(f"2030-05-01 12:01:{second}")
        winner, _ = client.get(f"/api/v1/races/{race[0].entrant.seat.race_id}").json()["seats"]
        assert (winner["place"], winner["place_may_change"]) == (1, may_change)


def test_the_wait_for_a_rounds_table_does_not_come_off_its_time_limit(ada, set_time):
    set_time("2030-05-01 12:00:00")
    game = begin(ada, make_event(None, minutes=1)).game
    set_time("2030-05-01 12:00:12")
    config = client_of(ada).get(game.get_absolute_url()).context["config"]
    assert (config["state"]["elapsed_ms"], config["deadline_in_ms"]) == (0, 60_000)


@pytest.mark.parametrize("path", ["/games/{}/", "/games/{}/replay/", "/games/{}/watch/"])
def test_a_head_or_a_prefetch_neither_starts_it_nor_gets_the_cards(game, ada, set_time, path):
    client, path = client_of(ada), path.format(game.pk)
    assert client.head(path).status_code == 200
    for header in [{"Sec-Purpose": "prefetch;prerender"}, {"Purpose": "prefetch"}]:
        assert client.get(path, headers=header).status_code == 409
    set_time("2030-05-01 12:00:10")
    assert clock(client, game) == 0
