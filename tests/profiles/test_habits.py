import pytest
from django.core.cache import cache

from games.coach.review.mistakes import Kind
from games.dealing.practice import start_import
from games.models import Game
from modes.lessons.course import LESSONS
from profiles import habits
from tests.factories import as_visitor, casual, client_of, do
from tests.games.coach.test_retries import DUMP
from tests.games.coach.test_review import review

pytestmark = pytest.mark.django_db


def test_every_kind_of_mistake_has_one_lesson():
    kinds = [kind for habit in habits.HABITS for kind in habit.kinds]
    assert sorted(kinds) == sorted(set(Kind) - {Kind.OTHER})
    assert {habit.lesson for habit in habits.HABITS} <= LESSONS.keys()


def test_a_player_alone_is_told_their_commonest_mistake_and_its_lesson(client, ada):
    own = client_of(ada)
    do(casual(ada, 3), *DUMP)
    assert "commonest" not in own.get("/players/ada/").text

    practice = start_import(as_visitor(ada), "#12", "explicit").play
    for play in (casual(ada, 9), casual(ada, 12), practice):
        review(own, do(play, *DUMP))
    review(own, do(casual(ada, 11982), "1a", "resign"))
    page = own.get("/players/ada/").text
    assert "Filling the free cells" in page
    assert "In 2 of your last 3 reviewed games" in page
    assert 'href="/learn/keeping-cells/"' in page
    assert "commonest" not in client.get("/players/ada/").text


def test_only_the_latest_games_are_read_and_only_once(ada, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(habits, "MOST_GAMES", 2)
    for deal, words in [(9, DUMP), (11982, ("1a", "resign")), (11982, ("2a", "resign"))]:
        review(client_of(ada), do(casual(ada, deal), *words))
    cache.clear()
    for queries in (3, 1):
        with django_assert_num_queries(queries):
            assert habits.commonest_mistake(Game.objects.all()) == habits.Tally(reviewed=2)
