import pytest

from games.models import Result
from leaderboards.ranking import PAGE_SIZE
from tests.factories import attempt, casual, client_of, do, make_daily, make_user, win

pytestmark = pytest.mark.django_db


def names(client, path):
    entries = client.get(f"/api/v1/leaderboards/{path}").json()["entries"]
    assert [entry["rank"] for entry in entries] == list(range(1, len(entries) + 1))
    return [entry["username"] for entry in entries]


@pytest.mark.parametrize("scope", ["deals/1", "daily/2030-05-01"])
def test_ties_go_to_the_other_measure_and_then_to_the_earlier_finish(client, set_time, scope):
    set_time("2030-05-01 12:00")
    daily = make_daily()
    wins = [
        ("later", "14:00", 60, 1),
        ("wordy", "12:00", 60, 2),
        ("earlier", "13:00", 60, 1),
        ("slow", "12:00", 90, 1),
        ("quick", "15:00", 30, 3),
        ("brief", "15:00", 120, 0),
    ]
    for name, time, seconds, detours in wins:
        set_time(f"2030-05-01 {time}")
        user = make_user(name)
        win(casual(user) if "deals" in scope else attempt(user, daily), seconds, detours)

    expected = {
        "time": ["quick", "earlier", "later", "wordy", "slow", "brief"],
        "moves": ["brief", "earlier", "later", "slow", "wordy", "quick"],
    }
    for by, order in expected.items():
        assert names(client, f"{scope}?by={by}") == order
        for rank, name in enumerate(order, 1):
            board = client_of(make_user(name)).get(f"/api/v1/leaderboards/{scope}?by={by}").json()
            assert board["me"]["rank"] == rank


def test_each_board_holds_a_players_own_best_win(client, ada):
    quick, brief = win(casual(ada), 30, detours=1), win(casual(ada), 60)
    for by, best in [("time", quick), ("moves", brief)]:
        board = client.get(f"/api/v1/leaderboards/deals/1?by={by}").json()
        assert (board["total"], [entry["game"] for entry in board["entries"]]) == (
            1,
            [best.game.pk],
        )


def test_only_ranked_wins_of_players_in_good_standing_count(client, ada):
    win(casual(ada))
    win(do(casual(make_user("helped")), "hint"))
    do(casual(make_user("resigned")), "resign")
    win(casual(make_user("banned", is_active=False)))
    Result.objects.filter(game=win(casual(make_user("voided"))).game).update(voided=True)
    assert names(client, "deals/1") == ["ada"]


def test_the_viewers_own_row_is_shown_from_another_page(ada):
    for number in range(PAGE_SIZE):
        win(casual(make_user(f"player{number}")), seconds=10 + number)
    game = win(casual(ada), seconds=500).game
    client = client_of(ada)
    board = client.get("/api/v1/leaderboards/deals/1").json()
    assert (len(board["entries"]), board["me"]["rank"]) == (PAGE_SIZE, PAGE_SIZE + 1)
    assert client.get("/api/v1/leaderboards/deals/1?page=2").json()["entries"] == [board["me"]]
    assert f"/games/{game.pk}/replay/" in client.get("/deals/1/").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("deals/0", 400),
        ("deals/1?by=luck", 400),
        ("deals/1?page=0", 400),
        ("daily/2999-01-01", 404),
    ],
)
def test_a_board_that_cannot_exist_is_refused(client, path, status):
    reply = client.get(f"/api/v1/leaderboards/{path}")
    assert (reply.status_code, set(reply.json())) == (
        status,
        {"code", "reason", "fields", "message"},
    )
