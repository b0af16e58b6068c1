"""A list pictures a game's cards only to those for whom they are no spoiler."""

import pytest

from games.access.listings import may_be_pictured
from games.models import Game
from games.templatetags.thumbnails import thumbnail
from tests.factories import (
    as_visitor,
    attempt,
    begin_now,
    casual,
    client_of,
    do,
    make_daily,
    make_race,
    streak_game,
    win,
)


def pictured_to(game_id, *users):
    game = Game.objects.get(pk=game_id)
    return [may_be_pictured(as_visitor(user), game) for user in users]


def test_a_numbered_deal_is_no_secret(ada, ben):
    assert pictured_to(casual(ada).game.pk, ada, ben) == [True, True]


def test_a_daily_is_face_down_until_its_clock_runs_and_to_others_until_it_closes(
    ada, ben, set_time
):
    set_time("2030-05-01 12:00")
    daily = make_daily()
    client_of(ada).post("/games/new/", {"daily": str(daily.date)})
    game = Game.objects.get()
    assert pictured_to(game.pk, ada, ben) == [False, False]
    win(attempt(ada, daily))
    assert pictured_to(game.pk, ada, ben) == [True, False]
    set_time("2030-05-03 12:00")
    assert pictured_to(game.pk, ada, ben) == [True, True]


def test_a_race_is_face_down_through_its_countdown(ada, ben):
    race, _ = make_race(ada, ben)
    game = Game.objects.get(player=ada)
    assert pictured_to(game.pk, ada, ben) == [False, False]
    begin_now(race)
    client_of(ada).get(game.get_absolute_url())
    assert pictured_to(game.pk, ada, ben) == [True, False]


def test_a_secret_shuffle_is_its_players_alone_while_it_is_played(ada, ben):
    play = do(streak_game(ada), "1a")
    assert pictured_to(play.game.pk, ada, ben) == [True, False]
    do(play, "resign")
    assert pictured_to(play.game.pk, ada, ben) == [True, True]


@pytest.mark.parametrize("variant", ["8x4", "6x7", "10x0"])
def test_a_picture_has_a_spot_for_each_card(ada, variant):
    assert thumbnail(casual(ada, variant=variant).game.layout.position).count("h0") == 52
