"""What others do may show a moment late on a page. A player's own doings, and the API, may not."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.relations import block
from core import caching
from games.models import Result
from leaderboards.ranking import PAGE_SIZE
from tests.factories import attempt, casual, client_of, make_daily, make_room, make_user, win

BUSIEST = ["/", "/daily/", "/leaderboards/", "/live/"]
MINE = 'class="mine"'


@pytest.fixture(autouse=True)
def daily(db, set_time, plain_and_quick, monkeypatch):
    """With the clock stopped, nothing leaves the cache until a test moves it on."""
    monkeypatch.setattr(caching, "LAG_SECONDS", 1)
    set_time("2030-05-01 12:00")
    return make_daily()


@pytest.mark.parametrize("path", BUSIEST)
def test_strangers_share_one_reading_for_a_moment(client, daily, ben, set_time, path):
    client.get(path)
    win(attempt(ben, daily), seconds=60)
    make_room(ben, is_public=True)
    with CaptureQueriesContext(connection) as queries:
        assert ">ben<" not in Client().get(path).text
    assert not queries
    set_time("2030-05-01 12:00:02")
    assert ">ben<" in Client().get(path).text


@pytest.mark.parametrize("path", [*BUSIEST, "/daily/2030-04-01/"])
def test_no_token_and_no_players_page_is_cached(ada, path):
    tokens = [
        page.partition('name="csrfmiddlewaretoken" value="')[2][:64]
        for page in (client_of(ada).get(path).text, Client().get(path).text)
    ]
    stored = b"".join(caches["local"]._cache.values())
    assert not [token for token in tokens if token and token.encode() in stored]
    assert "/players/ada/" not in Client().get(path).text
    assert "/players/ada/" in client_of(ada).get(path).text


def test_the_api_does_not_lag(client, daily, ben):
    client.get("/daily/")
    win(attempt(ben, daily), seconds=60)
    assert client.get("/api/v1/leaderboards/daily/today").json()["total"] == 1


@pytest.mark.parametrize("path", ["/daily/", "/leaderboards/"])
def test_a_winner_is_listed_at_once(daily, ada, path):
    assert MINE not in client_of(ada).get(path).text
    win(attempt(ada, daily), seconds=60)
    page = client_of(ada).get(path).text
    assert MINE in page
    assert "<tfoot>" not in page


def test_a_voided_player_is_unlisted_at_once(daily, ada):
    game = win(attempt(ada, daily), seconds=60).game
    link = f'/games/{game.pk}/replay/"'
    assert link in client_of(ada).get("/daily/").text
    Result.objects.update(voided=True)
    assert link not in client_of(ada).get("/daily/").text


def test_a_winner_beyond_the_first_page_is_counted_at_once(daily, ada, set_time):
    for number in range(PAGE_SIZE):
        win(attempt(make_user(f"player{number}"), daily), seconds=0.5)
    win(attempt(make_user("slowest"), daily), seconds=60)
    client_of(ada).get("/daily/")
    win(attempt(ada, daily), seconds=1)
    for moment in ("2030-05-01 12:00", "2030-05-01 12:05"):
        set_time(moment)
        fastest = client_of(ada).get("/daily/").context["worldwide"][0]
        assert (fastest.me.rank, fastest.total) == (26, 27)


@pytest.mark.parametrize("path", ["/", "/live/"])
def test_a_room_is_listed_for_its_maker_and_hidden_by_a_block_at_once(
    ada, ben, path, django_capture_on_commit_callbacks
):
    client_of(ada).get(path)
    with django_capture_on_commit_callbacks(execute=True):
        room = make_room(ben, is_public=True)
    assert room.pk in client_of(ben).get(path).text
    assert room.pk in client_of(ada).get(path).text
    block(ada, ben)
    assert room.pk not in client_of(ada).get(path).text


def test_a_player_who_goes_private_is_unlisted_at_once(ada):
    game = win(casual(ada)).game
    assert game.pk in client_of(ada).get("/live/").text
    User.objects.update(may_be_watched=False)
    assert game.pk not in client_of(ada).get("/live/").text
