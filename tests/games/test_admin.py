import pytest

from tests.factories import casual, client_of, do, make_daily, make_user


@pytest.fixture
def staff(db):
    return client_of(make_user("root", is_staff=True, is_superuser=True))


@pytest.mark.parametrize("query", ["q=ADA", "q=617", "outcome=resigned"])
def test_games_are_searched_and_filtered(staff, ada, ben, query):
    wanted, other = do(casual(ada, 617), "resign").game, casual(ben).game
    page = staff.get(f"/admin/games/game/?{query}").text
    assert wanted.pk in page
    assert other.pk not in page


def test_a_games_log_is_shown_and_cannot_be_changed(staff, ada):
    path = f"/admin/games/game/{do(casual(ada), '1a').game.pk}/change/"
    assert "<td>move</td><td>1a</td>" in staff.get(path).text
    assert staff.post(path, {"kind": "daily"}).status_code == 403


def test_staff_see_the_board_of_an_open_daily(staff):
    daily = make_daily()
    assert daily.layout.board in staff.get(f"/admin/games/daily/{daily.date}/change/").text
