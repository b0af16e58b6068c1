"""The daily's catch-up day, its archive and its calendar."""

import datetime as dt

import pytest
from django.test import Client

from games.models import Daily, Game
from games.play.loaded import Play
from leaderboards.daily_streaks import streaks_of
from tests.factories import attempt, client_of, do, make_daily, make_user, post, utc, win


@pytest.fixture
def ada(db, set_time):
    """She has won the daily of 1 May, and has not played that of the 2nd."""
    set_time("2030-05-01 12:00")
    win(attempt(user := make_user("ada"), make_daily()))
    make_daily(dt.date(2030, 5, 2))
    return user


def start(client, body):
    return Play.load(Game.objects.get(pk=post(client, "games", body).json()["id"]))


def calendar(user):
    weeks = client_of(user).get("/daily/2030-05-01/").context["month"].weeks
    return [day.outcome for week in weeks for day in week if day and day.outcome]


def in_table(table):
    entries = Client().get(f"/api/v1/leaderboards/tables/{table}").json()["entries"]
    return [entry["value"] for entry in entries]


@pytest.mark.parametrize(
    ("when", "mark", "streaks"),
    [("2030-05-04 01:00", "caught-up", (2, 2)), ("2030-05-04 01:01", "won-later", (0, 1))],
)
def test_practice_keeps_the_streak_for_24_hours_and_earns_no_rank(
    ada, set_time, when, mark, streaks
):
    set_time(when)
    game = win(start(client_of(ada), {"daily": "2030-05-02"})).game
    assert (streaks_of(ada.pk), calendar(ada)[:2]) == (streaks, ["won", mark])
    assert (in_table("streak"), in_table("wins")) == ([streaks[1]], [1])
    assert Client().get("/api/v1/leaderboards/daily/2030-05-02").json()["total"] == 0
    told = client_of(ada).get(f"/api/v1/games/{game.pk}/standing").json()["daily"]
    assert (told["mark"], told["streak"], told["share"]) == (mark, streaks[0], None)


def test_the_streak_waits_and_the_page_says_for_how_long(ada, set_time):
    set_time("2030-05-03 22:00")
    win(attempt(ada, make_daily()))
    assert "Time left: 3\N{NO-BREAK SPACE}hours" in client_of(ada).get("/").text
    for _ in range(2):
        win(start(client_of(ada), {"daily": "2030-05-02"}))
        assert (streaks_of(ada.pk), in_table("streak")) == ((3, 3), [3])
    assert "Catch up</a>" not in client_of(ada).get("/").text


def test_finishing_a_replay_is_no_catch_up(ada, ben, set_time):
    set_time("2030-05-03 12:00")
    theirs = win(start(client_of(ben), {"daily": "2030-05-02"}))
    start(client_of(ada), {"from_game": theirs.game.pk, "move": theirs.history.moves})
    assert (streaks_of(ada.pk), calendar(ada)[1]) == ((1, 1), "playable")


def test_a_catch_up_made_as_a_guest_counts_after_signing_in(ada, set_time):
    set_time("2030-05-03 12:00")
    win(start(client := Client(), {"daily": "2030-05-02"}))
    client.force_login(ada)
    assert (streaks_of(ada.pk), in_table("streak")) == ((2, 2), [2])


def test_the_calendar_tells_missed_from_playable(ada, set_time):
    set_time("2030-05-05 12:00")
    do(attempt(ada, make_daily()), "resign")
    assert calendar(ada) == ["won", "missed", "missed", "playable", "playable"]
    newcomer = make_user("ben", date_joined=utc("2030-05-03 23:00"))
    assert calendar(newcomer) == ["playable", "playable", "missed", "playable", "playable"]


def test_the_year_before_the_first_daily_is_dealt_when_it_is_played(ada):
    guest, stored = Client(), Daily.objects.count()
    page = guest.get("/daily/2029-05-01/")
    assert "Play this deal" in page.text
    assert page.context["month"].earlier is None
    assert guest.get("/api/v1/leaderboards/daily/2029-05-01").json()["total"] == 0
    assert guest.get("/daily/2029-05-01/solution/").status_code == 404
    assert Daily.objects.count() == stored

    first, second = (
        post(visitor, "games", {"daily": "2029-05-01"}).json()
        for visitor in (guest, client_of(ada))
    )
    assert (first["kind"], first["daily"], first["columns"]) == (
        "practice",
        "2029-05-01",
        second["columns"],
    )
    assert first["par"]
    assert guest.get("/daily/2029-05-01/solution/").status_code == 200
    refused = post(guest, "games", {"daily": "2029-04-30"})
    assert (refused.status_code, refused.json()["fields"]["first"]) == (404, "2029-05-01")
    assert post(guest, "games", {"daily": "today"}).status_code == 401
