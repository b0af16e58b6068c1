"""Who is dealt an easy deal."""

import pytest

from games.dealing import stock
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.moves import format_line
from games.models import StockedDeal
from games.solver.solving import solve
from modes.duels.beginners import FINISHES
from modes.duels.bots import LEVELS
from modes.duels.challenges import challenge
from modes.duels.models import Duel
from modes.duels.seeking import play_anyone
from tests.factories import as_visitor, make_user, post
from tests.modes.duels.steps import end, live_duel, recording_of, seek, state


def stock_up(shelf, count):
    line = format_line(solve(numbered_deal(1)).line)
    for _ in range(count):
        StockedDeal.objects.create(
            shelf=str(shelf),
            variant="8x4",
            board=format_board(numbered_deal(1)),
            difficulty=shelf.difficulty or "",
            solution=line,
            roundabout_solution=line,
        )


@pytest.fixture(autouse=True)
def stocked(db, no_solver):
    stock_up(stock.QUICK, 10)
    no_solver()


def practise(user):
    return play_anyone(as_visitor(user), LEVELS["falcon"]).id


def regular(name):
    user = make_user(name)
    for _ in range(FINISHES):
        end(user, practise(user), 100)
    return user


def is_easy(duel_id):
    return Duel.objects.get(sides=duel_id).contest.layout.difficulty == "easy"


def test_deals_are_easy_until_the_player_has_finished_three(ada):
    stock_up(stock.QUICK_AND_EASY, 5)
    for seconds in (100, None, 100, 100):
        end(ada, duel_id := practise(ada), seconds)
        assert is_easy(duel_id)
    assert not is_easy(practise(ada))


def test_a_guest_is_a_beginner_too_and_an_empty_shelf_keeps_nobody_waiting(client, ada):
    stock_up(stock.QUICK_AND_EASY, 1)
    assert is_easy(post(client, "duels").json()["id"])
    assert not is_easy(practise(ada))


@pytest.mark.parametrize(
    "meet", [live_duel, lambda one, other: challenge(as_visitor(one), other.username).id]
)
def test_a_deal_is_easy_if_either_player_is_a_beginner(ada, ben, meet):
    cy, di = regular("cy"), regular("di")
    stock_up(stock.QUICK_AND_EASY, 3)
    found = []
    for pair in [(ada, cy), (cy, ben), (cy, di)]:
        found.append(is_easy(duel_id := meet(*pair)))
        end(pair[0], duel_id, None)
        if state(pair[1], duel_id)["game"]:
            end(pair[1], duel_id, None)
    assert found == [True, True, False]


def test_a_beginner_races_only_an_easy_recording_while_there_are_easy_deals(ada, ben):
    ordinary = recording_of(regular("cy"))
    stock_up(stock.QUICK_AND_EASY, 2)
    easy = recording_of(ada, None)
    assert is_easy(easy)
    assert state(ben, seek(ben))["id"] == easy
    stock.QUICK_AND_EASY.deals.delete()
    assert state(ada, seek(ada))["id"] == ordinary
