"""Won, lost and unfinished: in the API, after a game, and on the profile."""

import datetime as dt

from games.models import Result
from games.play.figures import win_rate
from tests.factories import attempt, casual, client_of, do, make_daily, post, win


def figures(client):
    return client.get("/api/v1/me/statistics").json()


def test_a_game_that_can_still_be_finished_is_in_no_win_rate(ada, ben):
    for _ in range(3):
        win(casual(ada))
    do(casual(ada), "1a", "resign")
    do(casual(ada), "1a")
    casual(ada)  # not begun
    win(attempt(ada, make_daily(dt.date(2020, 5, 1))))  # practice
    win(casual(ben))
    found = figures(client_of(ada))
    assert [found[name] for name in ("won", "lost", "unfinished", "win_rate")] == [3, 1, 1, 75]
    profile = client_of(ben).get("/players/ada/").text
    assert "75% of 4 finished" in profile
    assert "Won 3 of 4 (75%)" in profile


def test_a_voided_win_is_not_won(ada):
    Result.objects.filter(game=win(casual(ada)).game).update(voided=True)
    assert (figures(client_of(ada))["won"], figures(client_of(ada))["lost"]) == (0, 1)


def test_only_someone_who_never_lost_has_a_hundred_percent():
    assert [win_rate(999, 1000), win_rate(5, 5), win_rate(0, 0)] == [99, 100, None]


def test_a_week_is_the_last_seven_days(ada, set_time):
    for day in (1, 3, 9, 10, 15, 16):
        set_time(f"2026-03-{day:02} 12:00")
        win(casual(ada))
    set_time("2026-03-16 13:00")
    found = figures(client_of(ada))
    assert (found["won"], found["won_this_week"], found["won_the_week_before"]) == (6, 3, 2)


def test_a_guest_has_figures_and_someone_new_has_none(client, db):
    assert figures(client)["won"] == figures(client)["unfinished"] == 0
    commands = [{"type": "move", "move": "1a", "at_ms": 1}, {"type": "resign", "at_ms": 2}]
    post(client, "offline-games", {"key": "k", "deal": 1, "commands": commands})
    assert (figures(client)["lost"], figures(client)["win_rate"]) == (1, 0)


def test_the_figures_after_a_game_are_its_players_alone(ada, ben):
    path = f"/games/{win(casual(ada)).game.pk}/progress/"
    win(casual(ben))
    assert "<dt>Game won</dt><dd>1</dd>" in client_of(ada).get(path).text
    assert client_of(ben).get(path).text == ""


def test_a_result_says_when_its_game_is_not_in_the_figures(ada):
    def after(play):
        return client_of(ada).get(f"/games/{play.game.pk}/progress/").text

    assert "leave out" not in after(win(casual(ada)))
    assert "leave out past dailies" in after(win(attempt(ada, make_daily(dt.date(2020, 5, 1)))))
