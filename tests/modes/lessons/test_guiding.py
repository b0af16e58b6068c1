"""The guided first win, for learners who follow it and those who do not."""

import random

import pytest

from games.engine.rules import legal_moves
from games.limits import SEARCHES
from modes.lessons import guiding
from modes.lessons.models import Attempt
from tests.factories import as_visitor, client_of
from tests.modes.lessons.steps import FIRST_WIN, Learner, ticks

pytestmark = pytest.mark.django_db
LOSING = "5a 3b 4c 2d 86"


@pytest.fixture
def learner(ada):
    return Learner(client_of(ada), "first-win")


def follow(learner):
    """Does as the guide says until the deal is won. Returns all that it said."""
    verdict, heard = learner.do(), []
    while verdict["status"] != "done":
        heard.append(verdict["says"])
        assert len(heard) < 100
        verdict = learner.do(*["undo"] * verdict["undos"] or [verdict["move"] or "finish"])
    return heard


def test_its_own_steps_win(learner):
    assert follow(learner) == [*(says for _, says in FIRST_WIN.steps), guiding.FINISH]
    assert ticks(learner.client) == ["first-win"]
    assert Attempt.objects.get().detour == ""


def test_another_cell_is_as_good_and_undo_goes_back_a_step(learner):
    assert learner.do("73", "86", "8d")["says"] == FIRST_WIN.steps[3][1]
    assert learner.do("undo")["says"] == FIRST_WIN.steps[2][1]


@pytest.mark.parametrize("seed", range(3))
def test_a_learner_who_strays_twice_is_still_led_to_a_win(learner, seed):
    chance = random.Random(seed)
    for _ in range(2):
        for _ in range(3):
            if moves := legal_moves(learner.play.history.position):
                verdict = learner.do(str(chance.choice(moves)))
        learner.do(*["undo"] * verdict["undos"] or [verdict["move"]])
    follow(learner)
    assert ticks(learner.client) == ["first-win"]


def test_a_detour_is_searched_for_once(learner, ada, fresh_allowances):
    first = learner.do("2a", "3b")
    assert first["says"].startswith("You can still win. Move the ")
    for _ in range(SEARCHES.per_player - 1):
        SEARCHES.spend(as_visitor(ada))
    assert learner.do()["says"] in first["says"]
    assert guiding.NO_ANSWER not in follow(learner)


def test_a_lost_deal_is_taken_back_to_where_it_can_be_won(learner):
    verdict = learner.do(*LOSING.split())
    assert (verdict["status"], verdict["says"]) == ("wrong", guiding.LOST)
    assert learner.do(*["undo"] * verdict["undos"])["status"] == "open"


def test_without_the_solver_it_leads_back_to_its_own_steps(learner, ada, fresh_allowances):
    for _ in range(SEARCHES.per_player):
        SEARCHES.spend(as_visitor(ada))
    verdict = learner.do("73", "2a", "5b", "5c")
    assert (verdict["says"], verdict["undos"]) == (guiding.NO_ANSWER, 3)
    assert learner.do(*["undo"] * 3)["says"] == FIRST_WIN.steps[1][1]
