import pytest

from tests.factories import attempt, make_daily, make_user, win
from tests.modes.clubs.steps import make_club


@pytest.fixture(autouse=True)
def noon(db, set_time):
    set_time("2030-05-01 12:00")


@pytest.fixture
def daily(noon):
    return make_daily()


@pytest.fixture
def cat(noon):
    return make_user("cat")


@pytest.fixture
def club(ada, ben, cat):
    return make_club(ada, ben, cat)


@pytest.fixture
def bens_win(club, ben, daily):
    return win(attempt(ben, daily), seconds=200).game
