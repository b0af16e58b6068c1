"""Streaks and the site-wide tables, on a controlled clock."""

import pytest

from games.models import Daily, Result
from leaderboards.daily_streaks import streaks_of
from tests.factories import (
    admin_action,
    attempt,
    casual,
    client_of,
    do,
    make_daily,
    make_user,
    utc,
    win,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def win_on(set_time):
    def win_on(time, user, seconds=60, detours=0, first=()):
        set_time(f"2030-{time}")
        daily = Daily.objects.filter(date=utc(f"2030-{time}").date()).first() or make_daily()
        return win(do(attempt(user, daily), *first), seconds, detours)

    return win_on


def table(client, name, period="all", **query):
    reply = client.get(f"/api/v1/leaderboards/tables/{name}", {"period": period, **query})
    return [(entry["username"], entry["value"]) for entry in reply.json()["entries"]]


def test_a_streak_lives_until_the_next_daily_cannot_be_caught_up(win_on, set_time, ada):
    for day in ("04-27", "04-28", "04-29", "05-01", "05-02"):
        win_on(f"{day} 12:00", ada)
    set_time("2030-05-05 01:00")
    assert streaks_of(ada.pk) == (2, 3)
    set_time("2030-05-05 01:00:01")
    assert streaks_of(ada.pk) == (0, 3)


def test_a_streak_counts_assisted_wins_and_late_ones_within_a_day(client, win_on, ada):
    win_on("05-01 12:00", ada, first=["hint"])
    win_on("05-02 23:30", ada, seconds=5400)
    win_on("05-03 23:30", ada, seconds=5401)
    win_on("05-04 23:30", ada, seconds=5401 + 24 * 3600)
    assert streaks_of(ada.pk).longest == 3
    assert (table(client, "streak"), table(client, "wins")) == ([("ada", 3)], [("ada", 1)])


def test_each_table_covers_its_week_its_month_and_all_time(client, win_on, ada):
    win_on("04-30 12:00", ada, seconds=10, detours=1)
    win_on("05-05 12:00", ada, seconds=20, detours=2)  # a Sunday
    win_on("05-06 12:00", ada, seconds=30, detours=3)
    win(casual(ada), seconds=1)
    expected = {
        "fastest": [30_000, 20_000, 10_000],
        "par": [6, 4, 2],
        "wins": [1, 2, 3],
        "streak": [1, 2, 2],
    }
    for name, values in expected.items():
        assert [table(client, name, period)[0][1] for period in ("week", "month", "all")] == values


def test_ties_go_to_the_other_measure_and_then_to_whoever_got_there_first(client, win_on):
    for name, time, seconds, detours in [
        ("later", "14:00", 60, 0),
        ("wordy", "11:00", 60, 1),
        ("slow", "12:00", 90, 0),
        ("earlier", "13:00", 60, 0),
    ]:
        win_on(f"05-01 {time}", make_user(name), seconds, detours)
    order = {
        name: [who for who, _ in table(client, name)]
        for name in ("fastest", "par", "wins", "streak")
    }
    assert order["fastest"] == ["earlier", "later", "wordy", "slow"]
    assert order["par"] == ["earlier", "later", "slow", "wordy"]
    assert order["wins"] == order["streak"] == ["wordy", "slow", "earlier", "later"]


def test_boards_and_streaks_follow_a_void_a_restore_and_a_ban(client, win_on, ada, root):
    plays = [
        win_on(f"05-0{day} 12:00", ada, seconds) for day, seconds in [(1, 50), (2, 10), (3, 70)]
    ]
    middle = Result.objects.get(game=plays[1].game)

    def figures():
        total = client.get("/api/v1/leaderboards/daily/2030-05-02").json()["total"]
        return total, *(
            value for name in ("fastest", "wins", "streak") for _, value in table(client, name)
        )

    admin_action(root, "games/result", "void", middle, reason="Scripted")
    assert (figures(), streaks_of(ada.pk)) == ((0, 50_000, 2, 1), (1, 1))
    assert client.get(f"/api/v1/games/{middle.pk}").json()["unranked_reason"] == "voided"
    admin_action(root, "games/result", "restore", middle, reason="Appeal upheld")
    assert figures() == (1, 10_000, 3, 3)
    admin_action(root, "accounts/user", "ban", ada, reason="Scripted")
    assert (figures(), client.get("/players/ada/").status_code) == ((0,), 404)
    admin_action(root, "accounts/user", "unban", ada, reason="Appeal upheld")
    assert figures() == (1, 10_000, 3, 3)


def test_a_board_is_narrowed_to_oneself_and_the_players_one_follows(client, win_on, ada, ben):
    for seconds, user in enumerate([make_user("stranger"), ben, ada], 10):
        win_on("05-01 12:00", user, seconds)
    own = client_of(ada)
    own.post("/players/BEN/follow/", {"follow": "yes"})
    assert [name for name, _ in table(own, "wins", following=True)] == ["ben", "ada"]
    assert [
        leaderboard.me.rank
        for leaderboard in own.get("/daily/?following=1").context["leaderboards"]
    ] == [2, 2]
    own.post("/players/ben/follow/", {"follow": "no"})
    assert table(own, "wins", following=True) == [("ada", 1)]
    assert client.get("/api/v1/leaderboards/tables/wins?following=true").status_code == 401


def test_the_daily_page_marks_the_player_in_a_histogram_and_a_calendar(win_on, ada):
    win_on("05-01 12:00", ada)
    for number, seconds in enumerate([60, 61, 62, 80, 90, 100, 120, 130, 150, 9000]):
        win_on("05-02 12:00", make_user(f"player{number}"), seconds)
    win_on("05-02 12:00", ada, 95)
    context = client_of(ada).get("/daily/").context

    bars = [(bar.label, bar.players, bar.is_mine) for bar in context["histograms"]["time"]]
    assert (bars[0], bars[3], bars[-1]) == (
        ("1:00", 3, False),
        ("1:30", 2, True),
        ("2:50+", 1, False),
    )
    assert sum(players for _, players, _ in bars) == 11
    assert [day.outcome for day in context["month"].weeks[0] if day] == ["won", "won", "", "", ""]
    assert context["share"].lines[-1].endswith("#6 of 11 by moves · 2 days in a row")
