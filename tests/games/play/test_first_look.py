"""A contest's clock does not run while the server keeps its player from the cards."""

import io
from zipfile import ZipFile

import pytest

from games.models import Game
from tests.factories import attempt, client_of, do, make_daily, make_race, post


def clock(client, game):
    return client.get(f"/api/v1/games/{game.pk}").json()["elapsed_ms"]


@pytest.fixture
def game(ada, set_time):
    set_time("2030-05-01 12:00:00")
    make_daily()
    client_of(ada).post("/games/new/", {"daily": "today"})
    set_time("2030-05-01 12:00:03")
    return Game.objects.get()


@pytest.mark.parametrize(
    "door",
    ["/games/{}/", "/games/{}/replay/", "/games/{}/watch/"]
    + [f"/api/v1/games/{{}}{it}" for it in ("", "/history", "/export")],
)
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


@pytest.mark.parametrize(("queued_seconds", "first"), [(100, 7000), (0, 10_000)])
def test_a_racer_gets_back_a_little_of_a_wait_that_others_caused(
    ada, ben, set_time, queued_seconds, first
):
    set_time("2030-05-01 12:00:00")
    _, (queued, late) = make_race(ada, ben)
    for second, expected in [(15, first), (20, first + 5000)]:
        set_time(f"2030-05-01 12:00:{second}")
        (client := client_of(ada)).defaults["asgi.scope"] = {"queued_seconds": queued_seconds}
        assert clock(client, queued.game) == expected
    assert clock(client_of(ben), late.game) == 15_000


@pytest.mark.parametrize("path", ["/games/{}/", "/games/{}/replay/", "/games/{}/watch/"])
def test_a_head_or_a_prefetch_neither_starts_it_nor_gets_the_cards(game, ada, set_time, path):
    client, path = client_of(ada), path.format(game.pk)
    assert client.head(path).status_code == 200
    for header in [{"Sec-Purpose": "prefetch;prerender"}, {"Purpose": "prefetch"}]:
        assert client.get(path, headers=header).status_code == 409
    set_time("2030-05-01 12:00:10")
    assert clock(client, game) == 0
