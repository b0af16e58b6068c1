"""The facts that are stored beside a log, and that reading one writes nothing."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.access import sight
from games.models import Game
from games.play import deadlines, log
from games.play.loaded import Play
from modes.races.selectors import find_race
from tests.factories import as_visitor, casual, do, make_race, player_command, utc

pytestmark = pytest.mark.django_db


def test_a_first_move_a_pause_and_an_end_are_noted_at_once_and_other_play_later(ada, set_time):
    set_time("2030-05-01 12:00")
    play = casual(ada)
    assert (play.game.has_move, play.game.last_played_at) == (False, None)
    for time, word, has_move, noted in [
        ("00:01", "hint", False, "00:01"),
        ("00:02", "1a", True, "00:02"),
        ("00:31.999", "undo", True, "00:02"),
        ("00:32", "2a", True, "00:32"),
        ("00:33", "pause", True, "00:33"),
        ("00:34", "resume", True, "00:33"),
        ("00:35", "resign", True, "00:35"),
    ]:
        set_time(f"2030-05-01 12:{time}")
        stored = Game.objects.get(pk=do(play, word).game.pk)
        assert (stored.has_move, stored.last_played_at) == (has_move, utc(f"2030-05-01 12:{noted}"))


def test_an_ordinary_move_is_one_statement(ada, set_time, django_assert_num_queries):
    set_time("2030-05-01 12:00")
    play = do(casual(ada), "1a")
    with django_assert_num_queries(1):
        do(play, "2b")


def test_finding_and_loading_a_game_that_is_out_of_time_only_read(ada, ben, set_time):
    set_time("2030-05-01 12:00")
    race, (own, _) = make_race(ada, ben)
    set_time("2030-05-01 13:00")
    with CaptureQueriesContext(connection) as queries:
        find_race(race.pk)
        play = Play.load(sight.visible_game(as_visitor(ada), own.game.pk))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert play.history.status == "playing"
    assert deadlines.load_settled(own.game).history.status == "expired"


@pytest.mark.parametrize(
    "path", ["/api/v1/games/{}", "/api/v1/games/{}/history", "/games/{}/replay/"]
)
def test_a_game_is_shown_as_its_deadline_left_it(client, ada, ben, set_time, path):
    set_time("2030-05-01 12:00")
    _, (own, _) = make_race(ada, ben)
    set_time("2030-05-01 12:15:05")
    assert "expire" in client.get(path.format(own.game.pk)).text


def test_the_facts_of_a_whole_batch_take_one_statement_and_never_forget_a_move(ada):
    plays = [casual(ada) for _ in range(3)]
    do(Play.load(Game.objects.get(pk=plays[0].game.pk)), "1a")  # as another process would
    plays[0].catch_up()
    batch = [
        play.prepare(player_command(word))
        for play, word in zip(plays, ["pause", "pause", "1a"], strict=True)
    ]
    with CaptureQueriesContext(connection) as queries:
        log.append(batch)
    assert sum(query["sql"].startswith("UPDATE") for query in queries) == 1
    assert [Game.objects.get(pk=play.game.pk).has_move for play in plays] == [True, False, True]
