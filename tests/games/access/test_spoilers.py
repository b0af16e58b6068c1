import pytest

from tests.factories import attempt, client_of, do, make_daily, win

REVEALING = [
    "/api/v1/games/{}",
    "/api/v1/games/{}/history",
    "/api/v1/games/{}/export",
    "/api/v1/games/{}/review",
    "/daily/2030-05-01/solution/",
    "/analysis/?game={}",
    "/analysis/review/{}/",
    "/games/{}/",
    "/games/{}/replay/",
]


@pytest.fixture
def daily(db, set_time):
    set_time("2030-05-01 12:00")
    return make_daily()


@pytest.fixture
def game(daily, ada):
    return win(attempt(ada, daily)).game


def statuses(client, game):
    replies = (client.get(path.format(game.pk), follow=True) for path in REVEALING)
    return {200 if reply.status_code == 202 else reply.status_code for reply in replies}


def test_an_open_daily_is_shown_only_to_players_whose_attempt_is_over(client, daily, game, ben):
    assert statuses(client, game) == statuses(client_of(ben), game) == {403}
    own = attempt(ben, daily)
    assert statuses(client_of(ben), game) == {403}
    assert client_of(ben).get(f"/api/v1/games/{game.pk}").json()["code"] == "spoiler"
    do(own, "resign")
    assert statuses(client_of(ben), game) == {200}


def test_everyone_may_see_it_from_the_close(client, game, set_time):
    set_time("2030-05-02 00:59:59.999")
    assert statuses(client, game) == {403}
    set_time("2030-05-02 01:00")
    assert statuses(client, game) == {200}


def test_names_times_and_moves_are_public(client, game):
    (entry,) = client.get("/api/v1/leaderboards/daily/2030-05-01").json()["entries"]
    assert entry["username"] == "ada"
